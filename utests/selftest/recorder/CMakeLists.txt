# The recorder of OpenCL calls, and the reproducers that --dump makes from it.
clafoutis_add_runner(selftest_dump_run SOURCES dumped.c extended.c NO_CTEST)
clafoutis_add_python_selftests()
