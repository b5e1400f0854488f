# The examples of docs/writing-a-case.md: each code block that follows a line with its file's name.
set(manual "${PROJECT_SOURCE_DIR}/docs/writing-a-case.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" rest)
set(sources "")
while(rest MATCHES "\n`([a-z_/]+\\.cl?)`:\n\n```c\n([^`]*)```(.*)")
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_MATCH_1}")
  set(rest "${CMAKE_MATCH_3}")
  file(WRITE "${file}.new" "${CMAKE_MATCH_2}")
  configure_file("${file}.new" "${file}" COPYONLY)
  if(file MATCHES "\\.c$")
    list(APPEND sources "${file}")
  endif()
endwhile()

clafoutis_add_runner(selftest_manual_run SOURCES ${sources}
                     KERNELS "${CMAKE_CURRENT_BINARY_DIR}/kernels" NO_CTEST)
clafoutis_add_python_selftests()
