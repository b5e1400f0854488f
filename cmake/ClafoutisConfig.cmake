# Read by find_package(Clafoutis). It gives the three programs and clafoutis_add_runner.
if(CMAKE_VERSION VERSION_LESS 3.18)
  set(Clafoutis_FOUND FALSE)
  set(Clafoutis_NOT_FOUND_MESSAGE "Clafoutis needs CMake 3.18 or later")
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(OpenCL)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(Jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(Libdw REQUIRED IMPORTED_TARGET libdw)

include("${CMAKE_CURRENT_LIST_DIR}/ClafoutisTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/ClafoutisRunner.cmake")

get_target_property(Clafoutis_KERNELS Clafoutis::utest_run LOCATION)
get_filename_component(Clafoutis_KERNELS "${Clafoutis_KERNELS}/../../share/clafoutis/kernels" ABSOLUTE)
set_property(GLOBAL PROPERTY CLAFOUTIS_KERNELS "${Clafoutis_KERNELS}")
