# The compiler cases, their kernel generators and --fuzz, as utest_run's users meet them.
clafoutis_add_runner(selftest_fuzz_run SOURCES letters.c slow_compiler.c NO_CTEST)
clafoutis_add_python_selftests()
