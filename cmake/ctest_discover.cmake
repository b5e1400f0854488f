# Read by ctest, with the variables that clafoutis_discover_cases sets.
execute_process(COMMAND ${runner} -l OUTPUT_VARIABLE names ERROR_QUIET RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  # A runner that is not built, or cannot list its cases, must not pass for want of tests.
  add_test(${prefix}.cannot_list ${runner} -l)
  set_tests_properties(${prefix}.cannot_list PROPERTIES LABELS ${label})
  return()
endif()

string(REGEX REPLACE "/[^\n]*" "" names "${names}")
string(REGEX MATCHALL "[^\n]+" cases "${names}")
list(REMOVE_DUPLICATES cases)
string(COMPARE EQUAL ${label} benchmark alone)

foreach(case IN LISTS cases)
  add_test(${prefix}.${case} python3 "${CMAKE_CURRENT_LIST_DIR}/ctest_driver.py"
           ${settings} --label=${label} --case=${case} -- ${runner})
  set_tests_properties(${prefix}.${case} PROPERTIES
                       LABELS ${label} RUN_SERIAL ${alone} RESOURCE_GROUPS opencl:1
                       SKIP_RETURN_CODE 77)
endforeach()
