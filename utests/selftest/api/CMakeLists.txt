# Cases that use the case API rightly and wrongly, and the tests of what becomes of them.
file(GLOB sources CONFIGURE_DEPENDS cases/*.c)
clafoutis_add_runner(selftest_api_run SOURCES ${sources} KERNELS kernels NO_CTEST)
clafoutis_add_python_selftests()
