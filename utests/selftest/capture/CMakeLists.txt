# case_capture, on a small application of our own, and the runners' --cases.
add_executable(selftest_application application.c)
target_link_libraries(selftest_application PRIVATE clafoutis_api)
clafoutis_add_runner(selftest_saved_run CASES ../../../docs/examples/cases NO_CTEST)
clafoutis_add_python_selftests()
