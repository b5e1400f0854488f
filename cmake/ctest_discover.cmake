# Read by ctest, with the variables that clafoutis_discover_cases sets.

# Sets `runner` and `settings` for the configuration that -C names, or else for the one built last.
function(clafoutis_choose_configuration)
  string(TOLOWER "${CTEST_CONFIGURATION_TYPE}" wanted)
  list(FIND configurations "${wanted}" found)
  if(found GREATER -1)
    set(configurations "${wanted}")
  endif()
  set(newest "")
  foreach(configuration IN LISTS configurations)
    include("${script}-${configuration}.cmake")
    if(NOT EXISTS "${newest}" OR (EXISTS "${program}" AND "${program}" IS_NEWER_THAN "${newest}"))
      set(newest "${program}")
      set(runner "${program}" ${mode} PARENT_SCOPE)
      set(settings "${settings}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `resources` to the property that asks for a device. CTest would run no test that asks for
# what its resource file lacks, and shows scripts only a file that CMake named; hence /proc.
function(clafoutis_choose_resources)
  set(path "${CTEST_RESOURCE_SPEC_FILE}")
  file(STRINGS /proc/self/cmdline words ENCODING UTF-8)
  if(words MATCHES ";--resource-spec-file[;=]([^;]+)")
    set(path "${CMAKE_MATCH_1}")
  endif()
  set(resources RESOURCE_GROUPS opencl:1 PARENT_SCOPE)
  foreach(base "${top_folder}" "$ENV{PWD}")
    get_filename_component(file "${path}" ABSOLUTE BASE_DIR "${base}")
    if(path AND EXISTS "${file}")
      file(READ "${file}" text)
      if(NOT text MATCHES "\"opencl\"[ \t\r\n]*:")
        set(resources "" PARENT_SCOPE)
      endif()
      return()
    endif()
  endforeach()
endfunction()

clafoutis_choose_configuration()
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
clafoutis_choose_resources()

# The test PREFIX.CASE. Any further arguments go to ctest_driver.py.
function(clafoutis_add_case_test prefix case test_label)
  add_test(${prefix}.${case} python3 "${CMAKE_CURRENT_LIST_DIR}/ctest_driver.py"
           ${settings} --label=${label} --prefix=${prefix} --case=${case} ${ARGN} -- ${runner})
  set_tests_properties(${prefix}.${case} PROPERTIES
                       LABELS ${test_label} RUN_SERIAL ${alone} SKIP_RETURN_CODE 77 ${resources})
endfunction()

foreach(case IN LISTS cases)
  clafoutis_add_case_test(${prefix} ${case} ${label})
endforeach()
# The shipped runner's quick set. It has a prefix and a label of its own, so that those who ask for
# the utests do not get these variants twice.
if(prefix STREQUAL utest)
  clafoutis_add_case_test(quick set quick --quick)
endif()
