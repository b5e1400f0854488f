# Registers a runner's cases with CTest.
set(CLAFOUTIS_DRIVER "" CACHE STRING
    "The driver that CTest tests: a path or $<TARGET_FILE:name>. Empty for the installed ones")
set(CLAFOUTIS_ARGS "" CACHE STRING "More options for the runners under CTest, as in a shell")

# Each case of `target` becomes the test TARGET.CASE. `label` is utest or benchmark, and any further
# arguments go first on the runner's command line. The cases are listed when ctest starts.
function(clafoutis_discover_cases target label)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${target}-${label}")
  file(GENERATE OUTPUT "${script}-$<CONFIG>.cmake" CONTENT "
set(target ${target})
set(label ${label})
set(runner [==[$<TARGET_FILE:${target}>]==] ${ARGN})
set(settings [==[--driver=${CLAFOUTIS_DRIVER}]==] [==[--options=${CLAFOUTIS_ARGS}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ctest_discover.cmake]==])
")
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(multi_config)
    set(config "\${CTEST_CONFIGURATION_TYPE}")
  else()
    set(config "${CMAKE_BUILD_TYPE}")
  endif()
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}-${config}.cmake")
endfunction()
