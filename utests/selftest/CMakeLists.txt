# The tests of Clafoutis itself. Each folder here that has a CMakeLists.txt is added.

# The test selftest.NAME runs the command, and is skipped if that exits with 77. It finds the built
# programs in the folder $CLAFOUTIS_BUILD, and Python finds support.py.
function(clafoutis_add_selftest name)
  add_test(NAME selftest.${name} COMMAND ${ARGN})
  set(environment "CLAFOUTIS_BUILD=${Clafoutis_BINARY_DIR}"
                  "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}" PYTHONDONTWRITEBYTECODE=1)
  set_tests_properties(selftest.${name} PROPERTIES
                       LABELS selftest SKIP_RETURN_CODE 77 TIMEOUT 900 ENVIRONMENT "${environment}")
  # A plain `./run.sh test` leaves these to CI, which keeps it under ten minutes on two cores.
  set(long capture_program faulty_driver_builtin_checks faulty_driver_mutations fuzz_parsers
           generator_compiler_cases generator_fuzz generator_generators known_faults_shipped
           packaging_driver_build packaging_installed paired_statistics recorder_dump
           runner_benchmarks runner_identity runner_isolation runner_lifetime runner_skipped_work
           track_bisect track_report_chromium track_report_firefox)
  if(name IN_LIST long)
    set_property(TEST selftest.${name} APPEND PROPERTY LABELS long)
  endif()
  # CTest starts these first, so that none runs alone at the end.
  if(name MATCHES "^packaging_|runner_benchmarks|_shipped|track_bisect|_mutations")
    set_tests_properties(selftest.${name} PROPERTIES COST 60)
  endif()
endfunction()

# Each test_NAME.py of the current folder is the self-test FOLDER_NAME.
function(clafoutis_add_python_selftests)
  get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module "${script}" NAME_WE)
    string(REGEX REPLACE "^test" ${folder} name ${module})
    clafoutis_add_selftest(${name} python3 "${script}")
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  get_filename_component(folder "${list}" DIRECTORY)
  add_subdirectory("${folder}")
endforeach()
