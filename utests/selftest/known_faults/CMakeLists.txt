# A case whose checks end as the tests say, and the tests of what expectations make of that.
clafoutis_add_runner(selftest_known_run SOURCES scripted.c EXPECTATIONS shipped NO_CTEST)
clafoutis_add_python_selftests()
