clafoutis_add_module(measure measure USES clafoutis_supervisor)
clafoutis_add_module(own_runner own_runner USES clafoutis_measure clafoutis_runner)
include(../cmake/ClafoutisHarness.cmake)

clafoutis_add_cases(benchmarks cases EXCEPT "/cases/workloads/")
add_executable(benchmark_run benchmark_run.c)
target_link_libraries(benchmark_run PRIVATE clafoutis_benchmarks clafoutis_workloads
                                            clafoutis_harness)
target_include_directories(benchmark_run PRIVATE own_runner)
clafoutis_discover_cases(benchmark_run benchmark benchmark)

# The two cases that a .ceiling in a user's runner may name, registered so that it does not list
# them. OpenMP is linked by its files, since that user's project need not enable C.
add_library(clafoutis_ceilings OBJECT cases/peak_bandwidth.c cases/peak_compute.c)
target_compile_definitions(clafoutis_ceilings PRIVATE ocl_register_case=ocl_register_unlisted_case)
target_link_libraries(clafoutis_ceilings PRIVATE clafoutis_api $<BUILD_INTERFACE:OpenMP::OpenMP_C>
                                         INTERFACE ${OpenMP_C_LIBRARIES})
target_compile_options(clafoutis_ceilings PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
clafoutis_keep_machine_code(clafoutis_ceilings)
set_target_properties(clafoutis_ceilings PROPERTIES EXPORT_NAME ceilings)
add_library(Clafoutis::ceilings ALIAS clafoutis_ceilings)

# What clafoutis_add_runner links: the public headers, and the harness without its own.
add_library(clafoutis_public INTERFACE)
target_link_libraries(clafoutis_public INTERFACE clafoutis_harness)
set_target_properties(clafoutis_public PROPERTIES EXPORT_NAME runner)
add_library(Clafoutis::runner ALIAS clafoutis_public)

add_subdirectory(track)
