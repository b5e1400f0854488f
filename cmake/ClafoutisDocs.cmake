# Documents that the programs write about themselves.

add_custom_target(clafoutis_catalogue
  COMMAND "${CMAKE_COMMAND}" "-DBUILD=$<TARGET_FILE_DIR:utest_run>"
          "-DOUTPUT=${PROJECT_SOURCE_DIR}/docs/cases.md"
          -P "${CMAKE_CURRENT_LIST_DIR}/write_catalogue.cmake"
  COMMAND "${CMAKE_CURRENT_LIST_DIR}/write_fault_page.sh" "${PROJECT_BINARY_DIR}/driver-faults.md"
  COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_BINARY_DIR}/driver-faults.md"
          "${PROJECT_SOURCE_DIR}/docs"
  COMMENT "Writing docs/cases.md and docs/driver-faults.md" VERBATIM)
add_dependencies(clafoutis_catalogue utest_run benchmark_run)

if(CLAFOUTIS_INSTALL AND NOT CMAKE_CROSSCOMPILING)
  set(script "${CMAKE_CURRENT_LIST_DIR}/write_man_page.cmake")
  foreach(program utest_run benchmark_run benchmark_track case_capture)
    set(page "${PROJECT_BINARY_DIR}/${program}.1")
    add_custom_command(OUTPUT "${page}" DEPENDS ${program} "${script}"
      COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=$<TARGET_FILE:${program}>" -DVERSION=${PROJECT_VERSION}
              "-DOUTPUT=${page}" -P "${script}"
      VERBATIM)
    list(APPEND man_pages "${page}")
  endforeach()
  add_custom_target(clafoutis_man_pages ALL DEPENDS ${man_pages})
endif()
