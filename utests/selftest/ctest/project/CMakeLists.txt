# Registers runners that are already built, in PROGRAMS, so that a test of CTest compiles nothing.
cmake_minimum_required(VERSION 3.18)
project(BuiltRunners LANGUAGES NONE)
enable_testing()
include(../../../../cmake/ClafoutisCTest.cmake)

foreach(runner selftest_run selftest_saved_run utest_run benchmark_run)
  add_executable(${runner} IMPORTED)
  set_target_properties(${runner} PROPERTIES IMPORTED_LOCATION "${PROGRAMS}/${runner}"
                                             IMPORTED_LOCATION_UNBUILT "${PROGRAMS}/absent")
endforeach()
clafoutis_discover_cases(selftest_run own.utest utest --utests)
clafoutis_discover_cases(selftest_run own.benchmark benchmark --benchmarks)
clafoutis_discover_cases(selftest_saved_run saved.utest utest --utests)
clafoutis_discover_cases(selftest_saved_run saved.benchmark benchmark --benchmarks)
clafoutis_discover_cases(utest_run utest utest)
clafoutis_discover_cases(benchmark_run benchmark benchmark)
