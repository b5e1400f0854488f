# A team's own cases, against an installed Clafoutis. The test copies the sources in.
cmake_minimum_required(VERSION 3.18)
project(OwnCases LANGUAGES ${LANGUAGE})
include(CTest)

find_package(Clafoutis 0.1 REQUIRED)
file(GLOB sources *.c *.cpp)
clafoutis_add_runner(my_run SOURCES ${sources} KERNELS kernels)
install(TARGETS my_run DESTINATION bin)
install(DIRECTORY kernels DESTINATION share/my_run)
