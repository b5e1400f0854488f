# The tests of benchmark_track lie beside its code.
add_subdirectory("${PROJECT_SOURCE_DIR}/benchmark/track/tests" tests)
