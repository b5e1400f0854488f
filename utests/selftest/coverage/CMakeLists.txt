clafoutis_add_runner(covering_run SOURCES covering.c NO_CTEST)
clafoutis_add_python_selftests()
