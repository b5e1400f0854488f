# cmake -DPROGRAM=path -DVERSION=number -DOUTPUT=file -P write_man_page.cmake
# The page is the program's --help, and that of each command that it lists.

# Sets `help` to the text, escaped for roff.
function(read_help)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} --help OUTPUT_VARIABLE text RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${PROGRAM} ${ARGN} --help failed: ${status}")
  endif()
  string(REPLACE "\\" "\\e" text "${text}")
  string(REPLACE "-" "\\-" text "${text}")
  string(REPLACE "'" "\\(aq" text "${text}")
  string(REPLACE "\n." "\n\\&." text "${text}")
  set(help "${text}" PARENT_SCOPE)
endfunction()

# Adds `help` to `page`. "Heading:" starts a subsection, and "  term   meaning" is an item.
function(append_help)
  string(REGEX REPLACE "\n\n([A-Z][A-Za-z ]+):\n" "\n.SS \\1\n" text "${help}")
  string(REGEX REPLACE "\n  +([^ \n]+( [^ \n]+)*)  +" "\n.TP\n.B \\1\n" text "${text}")
  string(REPLACE "\n\n" "\n.PP\n" text "${text}")
  set(page "${page}${text}" PARENT_SCOPE)
endfunction()

get_filename_component(name "${PROGRAM}" NAME)
string(TOUPPER ${name} title)
read_help()
string(REGEX MATCH "^Usage: ([^\n]*)\n+([^\n]*)" opening "${help}")
set(page ".TH ${title} 1 \"\" \"Clafoutis ${VERSION}\"
.SH NAME
${name} \\- ${CMAKE_MATCH_2}
.SH SYNOPSIS
${CMAKE_MATCH_1}
.SH DESCRIPTION
")
string(REPLACE "${opening}" "${CMAKE_MATCH_2}" help "${help}")
append_help()

string(REGEX MATCH "\nCommands:(\n  [^\n]+)+" listing "${help}")
string(REGEX MATCHALL "\n  [a-z]+" commands "${listing}")
list(TRANSFORM commands STRIP)
foreach(command IN LISTS commands)
  string(TOUPPER ${command} title)
  string(APPEND page ".SH ${title}\n")
  read_help(${command})
  append_help()
endforeach()

file(WRITE "${OUTPUT}" "${page}.SH SEE ALSO\nThe manual, in share/doc/clafoutis.\n")
