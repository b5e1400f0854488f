cmake_minimum_required(VERSION 3.18)

if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "An in-source build would overwrite CTestTestfile.cmake. "
                      "Remove CMakeCache.txt and CMakeFiles/, then run: cmake -B build")
endif()

project(Clafoutis VERSION 0.2.0 LANGUAGES C
        DESCRIPTION "Tests and benchmarks for OpenCL drivers")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "Build type" FORCE)
endif()
option(CLAFOUTIS_WERROR "Treat compiler warnings as errors" OFF)
option(CLAFOUTIS_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLAFOUTIS_FUZZ "Build the libFuzzer targets; needs Clang" OFF)
option(CLAFOUTIS_SELFTESTS "Build the tests of Clafoutis itself" ${top_level})
option(CLAFOUTIS_INSTALL "Add the install rules" ${top_level})

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
# The programs find the kernels from their own folder. Inside another project, which may build
# several configurations at once, that folder is one for each configuration.
if(multi_config AND NOT top_level)
  set(program_folder "${PROJECT_BINARY_DIR}/$<CONFIG>")
else()
  set(program_folder "${PROJECT_BINARY_DIR}")
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${program_folder}>") # an expression gets no subfolder
# C++ cases leave by exceptions, which pass through the harness's frames.
add_compile_options(-Wall -Wextra -fexceptions $<$<BOOL:${CLAFOUTIS_WERROR}>:-Werror>)
add_compile_definitions(_GNU_SOURCE CLAFOUTIS_VERSION="${PROJECT_VERSION}")
if(NOT top_level)
  # A driver's debug build should not slow the host's reference code.
  add_compile_options(-O2)
endif()
if(CLAFOUTIS_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CLAFOUTIS_SANITIZE OR CLAFOUTIS_FUZZ)
  # Khronos's cl_half.h shifts into the sign bit, which GCC and Clang define.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize=shift-base
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(OpenCL REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(PCRE2 REQUIRED IMPORTED_TARGET libpcre2-8)
pkg_check_modules(Libdw REQUIRED IMPORTED_TARGET libdw)

include(cmake/ClafoutisConstants.cmake)
include(cmake/ClafoutisModules.cmake)
include(cmake/ClafoutisRunner.cmake)
set_property(GLOBAL PROPERTY CLAFOUTIS_KERNELS "${PROJECT_SOURCE_DIR}/kernels")
if(top_level)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(CTest)
  if(multi_config)
    set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES "${PROJECT_BINARY_DIR}/configuration.cmake")
    list(GET CMAKE_CONFIGURATION_TYPES 0 first)
    # Without -C, ctest would run no self-test. All configurations name the same programs.
    file(WRITE "${PROJECT_BINARY_DIR}/configuration.cmake" "set(CTEST_CONFIGURATION_TYPE ${first})\n")
  endif()
endif()
enable_testing()

add_subdirectory(utests)
add_subdirectory(benchmark)
include(cmake/ClafoutisDocs.cmake)
if(CLAFOUTIS_INSTALL)
  include(cmake/ClafoutisInstall.cmake)
endif()
if(CLAFOUTIS_SELFTESTS)
  add_subdirectory(utests/selftest)
endif()
