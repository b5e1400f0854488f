clafoutis_add_module(measure measure USES clafoutis_supervisor)
clafoutis_add_module(own_runner own_runner USES clafoutis_measure clafoutis_runner)
include(../cmake/ClafoutisHarness.cmake)

clafoutis_add_cases(benchmarks cases EXCEPT "/cases/workloads/")
add_executable(benchmark_run benchmark_run.c)
target_link_libraries(benchmark_run PRIVATE clafoutis_benchmarks clafoutis_workloads
                                            clafoutis_harness)
target_include_directories(benchmark_run PRIVATE own_runner)
clafoutis_discover_cases(benchmark_run benchmark benchmark)

# What clafoutis_add_runner links: the public headers, and the harness without its own.
add_library(clafoutis_public INTERFACE)
target_link_libraries(clafoutis_public INTERFACE clafoutis_harness)
set_target_properties(clafoutis_public PROPERTIES EXPORT_NAME runner)
add_library(Clafoutis::runner ALIAS clafoutis_public)

add_subdirectory(track)
