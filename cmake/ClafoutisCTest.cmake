# Registers a runner's cases with CTest.
cmake_policy(VERSION 3.18)
# An enclosing project may have set these as plain variables, which a new cache entry would remove.
if(NOT DEFINED CLAFOUTIS_DRIVER)
  set(CLAFOUTIS_DRIVER "" CACHE STRING "CTest's --driver: an absolute path or $<TARGET_FILE:name>")
endif()
if(NOT DEFINED CLAFOUTIS_ARGS)
  set(CLAFOUTIS_ARGS "" CACHE STRING "More options for the runners under CTest, as in a shell")
endif()

# Each case of `target` becomes the test PREFIX.CASE. `label` is utest or benchmark, and any further
# arguments go first on the runner's command line. The cases are listed when ctest starts.
function(clafoutis_discover_cases target prefix label)
  set(script "${CMAKE_CURRENT_BINARY_DIR}/${prefix}-tests")
  list(JOIN CLAFOUTIS_ARGS " " options)
  get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(configuration only)
  set(configurations only)
  if(multi_config)
    set(configuration "$<LOWER_CASE:$<CONFIG>>")
    string(TOLOWER "${CMAKE_CONFIGURATION_TYPES}" configurations)
  endif()
  file(GENERATE OUTPUT "${script}-${configuration}.cmake" CONTENT "
set(program [==[$<TARGET_FILE:${target}>]==])
set(settings [==[--driver=${CLAFOUTIS_DRIVER}]==] [==[--options=${options}]==])
")
  file(GENERATE OUTPUT "${script}.cmake" CONTENT "
set(prefix ${prefix})
set(label ${label})
set(mode ${ARGN})
set(script [==[${script}]==])
set(configurations ${configurations})
set(top_folder [==[${CMAKE_BINARY_DIR}]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/ctest_discover.cmake]==])
")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${script}.cmake")
endfunction()
