# Cases include "utests/utest_helper.h". A folder of links offers that and nothing of the harness.
set(public "${PROJECT_BINARY_DIR}/include/utests")
file(MAKE_DIRECTORY "${public}")
foreach(entry utest_helper.h api)
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}/${entry}" "${public}/${entry}" SYMBOLIC)
endforeach()
add_library(clafoutis_api INTERFACE)
target_include_directories(clafoutis_api INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include;${public}>")
target_link_libraries(clafoutis_api INTERFACE OpenCL::OpenCL Threads::Threads m)

clafoutis_add_module(base harness/base USES m)
clafoutis_add_module(results harness/results USES clafoutis_base PkgConfig::Jansson)
