# The kernel generator of compiler_generated, as utest_run's users meet it.
clafoutis_add_python_selftests()
