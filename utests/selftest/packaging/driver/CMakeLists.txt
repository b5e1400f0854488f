# A driver's own build, with Clafoutis inside it. The test copies the sources in.
cmake_minimum_required(VERSION 3.18)
project(SomeDriver LANGUAGES C)
enable_testing()
# Last on the command line, so that the test compiles quickly.
string(APPEND CMAKE_C_COMPILE_OBJECT " -O0")

add_subdirectory(faulty_driver)
set(CLAFOUTIS_DRIVER $<TARGET_FILE:faulty_driver>)
set(CLAFOUTIS_ARGS --seed 7)

if(URL)
  include(FetchContent)
  FetchContent_Declare(clafoutis GIT_REPOSITORY "${URL}" GIT_TAG main)
  FetchContent_MakeAvailable(clafoutis)
else()
  # Where FetchContent has left it, so that nothing is compiled twice.
  add_subdirectory("${CMAKE_BINARY_DIR}/_deps/clafoutis-src" _deps/clafoutis-build)
endif()

file(GLOB sources *.c)
clafoutis_add_runner(my_run SOURCES ${sources} KERNELS kernels)
