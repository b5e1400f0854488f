# This folder is also a project of its own, so that a test can build it in a small repository.
cmake_minimum_required(VERSION 3.18)
project(FaultyDriver LANGUAGES C)

set(FAULTY_DRIVER_DEFAULT "" CACHE STRING "The faults that apply when FAULTY_DRIVER is unset")

find_package(OpenCL REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(faulty_driver MODULE ${sources})
target_include_directories(faulty_driver PRIVATE ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(faulty_driver PRIVATE _GNU_SOURCE=1)
# Like a real driver, it must load into a plain program, such as a reproducer.
target_compile_options(faulty_driver PRIVATE -fno-sanitize=all)
target_link_options(faulty_driver PRIVATE -fno-sanitize=all)
target_link_libraries(faulty_driver PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(faulty_driver PROPERTIES
  C_STANDARD 11
  C_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "$<1:${CMAKE_BINARY_DIR}>")
if(FAULTY_DRIVER_DEFAULT)
  set_property(SOURCE icd.c PROPERTY
    COMPILE_DEFINITIONS FAULTY_DRIVER_DEFAULT="${FAULTY_DRIVER_DEFAULT}")
endif()

if(COMMAND clafoutis_add_python_selftests)
  clafoutis_add_python_selftests()
endif()
