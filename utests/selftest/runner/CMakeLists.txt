# A runner of deliberately faulty cases, and the tests of what the harness makes of them.
file(GLOB sources CONFIGURE_DEPENDS cases/*.c)
clafoutis_add_runner(selftest_run SOURCES ${sources} KERNELS kernels EXPECTATIONS expectations
                     NO_CTEST)
clafoutis_add_python_selftests()

# A second runner, whose cases try the supervisor itself.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS supervised/*.c)
clafoutis_add_runner(supervised_run SOURCES ${sources} cases/trace.c KERNELS kernels NO_CTEST)
