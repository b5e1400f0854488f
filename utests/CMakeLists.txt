# Cases include "utests/utest_helper.h". A folder of links offers that and nothing of the harness.
set(public "${PROJECT_BINARY_DIR}/include/utests")
file(MAKE_DIRECTORY "${public}")
foreach(entry utest_helper.h utest_helper.hpp utest_file_map.hpp api lib)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${entry}" "${public}/${entry}" SYMBOLIC)
endforeach()
add_library(clafoutis_api INTERFACE)
target_include_directories(clafoutis_api INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${public}>")
target_link_libraries(clafoutis_api INTERFACE OpenCL::OpenCL Threads::Threads m)

clafoutis_add_module(base harness/base USES m)
clafoutis_add_module(results harness/results USES clafoutis_base PkgConfig::Jansson)
clafoutis_add_module(expectations harness/expectations USES clafoutis_results PkgConfig::PCRE2)
clafoutis_add_module(protocol harness/protocol USES clafoutis_results)
# The registry has the API's headers for what cases declare, but no OpenCL to link.
clafoutis_add_module(registry harness/registry USES clafoutis_base)
target_include_directories(clafoutis_registry PUBLIC "${PROJECT_BINARY_DIR}/include")
target_include_directories(clafoutis_registry SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
# So has the recorder, which the supervisor needs to read what a worker recorded.
clafoutis_add_module(recorder harness/recorder USES clafoutis_base Threads::Threads)
target_include_directories(clafoutis_recorder PUBLIC "${PROJECT_BINARY_DIR}/include")
target_include_directories(clafoutis_recorder SYSTEM PUBLIC ${OpenCL_INCLUDE_DIRS})
clafoutis_write_constants("${CMAKE_CURRENT_BINARY_DIR}/recorder/constants.inc")
target_include_directories(clafoutis_recorder PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/recorder")
clafoutis_add_module(saved harness/saved USES clafoutis_recorder)
clafoutis_add_module(worker harness/worker
                     USES clafoutis_protocol clafoutis_saved clafoutis_registry clafoutis_api
                          ${CMAKE_DL_LIBS})
clafoutis_add_module(reproducer harness/reproducer USES clafoutis_recorder clafoutis_results)
clafoutis_add_module(supervisor harness/supervisor
                     USES clafoutis_expectations clafoutis_protocol clafoutis_registry
                          clafoutis_reproducer PkgConfig::Libdw Threads::Threads)
clafoutis_add_module(runner harness/runner USES clafoutis_supervisor PRIVATE clafoutis_worker)

# The case library sees only the case API. Its own folder is no include path, where its features.h
# would hide the C library's.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.c)
add_library(clafoutis_lib OBJECT ${library_sources})
target_compile_definitions(clafoutis_lib PRIVATE OCL_HELPER_FILE)
target_compile_options(clafoutis_lib PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
target_link_libraries(clafoutis_lib PUBLIC clafoutis_api)
clafoutis_keep_machine_code(clafoutis_lib)

file(RELATIVE_PATH source_from_build "${program_folder}" "${PROJECT_SOURCE_DIR}")
set_source_files_properties(harness/base/data_folders.c PROPERTIES COMPILE_DEFINITIONS
                            CLAFOUTIS_SOURCE_FROM_BUILD="${source_from_build}")
set_source_files_properties(harness/supervisor/icd.c PROPERTIES COMPILE_DEFINITIONS
                            CLAFOUTIS_LIBRARY_ARCHITECTURE="${CMAKE_LIBRARY_ARCHITECTURE}")
target_compile_options(clafoutis_worker PRIVATE -fopenmp-simd)

clafoutis_add_cases(workloads ../benchmark/cases/workloads)
clafoutis_add_cases(utests cases)
add_executable(utest_run utest_run.c)
target_link_libraries(utest_run PRIVATE clafoutis_utests clafoutis_workloads clafoutis_harness)
target_include_directories(utest_run PRIVATE ../benchmark/own_runner)
clafoutis_discover_cases(utest_run utest utest)

add_subdirectory(capture)
