# Writes OUTPUT, a C file that holds the files of page/ as strings.
function(embed name)
  set(bytes "")
  foreach(file IN LISTS ARGN)
    file(READ "${CMAKE_CURRENT_LIST_DIR}/page/${file}" digits HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
    string(APPEND bytes "\"${escaped}\"\n")
  endforeach()
  file(APPEND "${OUTPUT}" "const char ${name}[] =\n${bytes};\n")
endfunction()

file(WRITE "${OUTPUT}" "")
embed(page_markup index.html)
embed(page_style style.css charts.css)
embed(page_script elements.js address.js model.js filter.js plot.js readout.js trend.js charts.js
      rows.js sections.js header.js main.js)
