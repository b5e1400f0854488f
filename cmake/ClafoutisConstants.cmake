# Writes the constants of CL/cl.h as rows of {name, value, is_flag}, for the recorder. Statuses and
# the values from 0x0900 up each have one name; the small numbers that several share are left out.
function(clafoutis_write_constants output)
  set(header "${OpenCL_INCLUDE_DIR}/CL/cl.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  set(hex "[0-9A-Fa-f]")
  file(STRINGS "${header}" lines
       REGEX "^#define CL_[A-Za-z0-9_]+ +(-[0-9]+|0x${hex}${hex}${hex}${hex}|\\(1 << [0-9]+\\))( |$)")
  list(FILTER lines EXCLUDE REGEX "CL_BUILD_(NONE|ERROR|IN_PROGRESS)")
  set(rows "{\"CL_SUCCESS\", CL_SUCCESS, false},\n")
  foreach(line IN LISTS lines)
    if(line MATCHES "^#define (CL_[A-Za-z0-9_]+) +(.)")
      set(name "${CMAKE_MATCH_1}")
      string(COMPARE EQUAL "${CMAKE_MATCH_2}" "(" is_flag)
      string(APPEND rows "#ifdef ${name}\n{\"${name}\", ${name}, ${is_flag}},\n#endif\n")
    endif()
  endforeach()
  file(CONFIGURE OUTPUT "${output}" CONTENT "${rows}")
endfunction()
