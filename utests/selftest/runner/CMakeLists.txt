# A runner of deliberately faulty cases, and the tests of what the harness makes of them.
file(GLOB sources CONFIGURE_DEPENDS cases/*.c)
clafoutis_add_runner(selftest_run SOURCES ${sources} KERNELS kernels EXPECTATIONS expectations
                     NO_CTEST)
clafoutis_add_python_selftests()
