# The compiler cases and their kernel generator, as utest_run's users meet them.
clafoutis_add_python_selftests()
