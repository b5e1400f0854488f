clafoutis_add_module(measure measure USES clafoutis_runner)

clafoutis_add_cases(benchmarks cases EXCEPT "/cases/workloads/")
add_executable(benchmark_run benchmark_run.c)
target_link_libraries(benchmark_run PRIVATE clafoutis_benchmarks clafoutis_workloads
                                            clafoutis_measure)

add_subdirectory(track)
