cmake_policy(VERSION 3.18)
include("${CMAKE_CURRENT_LIST_DIR}/ClafoutisCTest.cmake")

# clafoutis_add_runner(NAME [SOURCES file...] [CASES folder...] [KERNELS folder...]
#                      [EXPECTATIONS folder...] [NO_CTEST])
#
# A program that runs the cases in SOURCES and CASES. docs/driver-ci.md describes it.
function(clafoutis_add_runner name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "NO_CTEST" "" "SOURCES;CASES;KERNELS;EXPECTATIONS")
  if(NOT (arg_SOURCES OR arg_CASES) OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "Usage: clafoutis_add_runner(NAME [SOURCES file...] [CASES folder...] "
                        "[KERNELS folder...] [EXPECTATIONS folder...] [NO_CTEST]), "
                        "with SOURCES or CASES")
  endif()

  foreach(kind CASES KERNELS EXPECTATIONS)
    set(${kind} "")
    foreach(folder IN LISTS arg_${kind})
      get_filename_component(folder "${folder}" ABSOLUTE)
      if(NOT IS_DIRECTORY "${folder}")
        message(FATAL_ERROR "clafoutis_add_runner(${name}): ${kind} ${folder} is not a folder")
      endif()
      string(APPEND ${kind} "\"${folder}\", ")
    endforeach()
  endforeach()
  # Where a copy that is installed in bin/ finds its own.
  string(APPEND KERNELS "\"../share/${name}/kernels\", ")
  string(APPEND EXPECTATIONS "\"../share/${name}/expectations\", ")
  # The case library has kernels too.
  get_property(shipped GLOBAL PROPERTY CLAFOUTIS_KERNELS)
  string(APPEND KERNELS "\"${shipped}\", ")

  set(main "${CMAKE_CURRENT_BINARY_DIR}/${name}_main.c")
  if(NOT CMAKE_C_COMPILER_LOADED)
    string(APPEND main pp)
  endif()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/runner_main.c.in" "${main}" @ONLY)
  add_executable(${name} "${main}" ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE Clafoutis::runner Clafoutis::ceilings)

  if(NOT arg_NO_CTEST)
    clafoutis_discover_cases(${name} ${name}.utest utest --utests)
    clafoutis_discover_cases(${name} ${name}.benchmark benchmark --benchmarks)
  endif()
endfunction()
