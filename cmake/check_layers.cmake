# Holds the object files to the rules in docs/architecture.md, by the symbols that nm lists.
#
#   cmake -DNM=nm -DEXPORTS=globs.txt -DSEALED=harness.o -DLISTS=objects.cmake -P check_layers.cmake
#
# LISTS sets `worker`, `library` and `others` to the object files of the worker, of the case library,
# and of the rest of the harness. SEALED is what a runner links.
cmake_minimum_required(VERSION 3.18)
include("${LISTS}")

# Starting nm is slow, so it reads all the files at once. Each one's listing begins with "FILE:".
execute_process(COMMAND "${NM}" -g -P ${worker} ${library} ${others} "${SEALED}"
                OUTPUT_VARIABLE listings RESULT_VARIABLE failure)
if(failure)
  message(FATAL_ERROR "${NM} cannot read the object files: ${failure}")
endif()
string(REPLACE ":\n" ";\n" listings "${listings}")
list(POP_FRONT listings)

# Sets `defined` and `undefined` for the next file, in that order of files.
function(read_symbols)
  list(POP_FRONT listings listing)
  set(listings "${listings}" PARENT_SCOPE)
  string(REGEX MATCHALL "\n[^ \n]+ [BCDGRST] " defined "${listing}")
  string(REGEX MATCHALL "\n[^ \n]+ U " undefined "${listing}")
  foreach(list defined undefined)
    list(TRANSFORM ${list} REPLACE "\n| . $" "")
    list(FILTER ${list} EXCLUDE REGEX "^_")
    set(${list} ${${list}} PARENT_SCOPE)
  endforeach()
endfunction()

function(refuse_symbols file symbols why)
  if(symbols)
    list(JOIN symbols ", " symbols)
    message(SEND_ERROR "${file} ${why}: ${symbols}")
  endif()
endfunction()

function(require_exportable file symbols)
  file(STRINGS "${EXPORTS}" globs REGEX "^[^#]")
  list(JOIN globs "|" allowed)
  string(REPLACE "*" ".*" allowed "${allowed}")
  list(FILTER symbols EXCLUDE REGEX "^(${allowed})$")
  refuse_symbols("${file}" "${symbols}" "exports names that are not the API's; start them with ocl_")
endfunction()

foreach(group worker library others)
  foreach(object IN LISTS ${group})
    string(REGEX REPLACE "^.*\\.dir/(.*)\\.[a-z]+$" "\\1" file "${object}")
    list(APPEND files "${file}")
    read_symbols()
    foreach(symbol IN LISTS defined)
      set(home_of_${symbol} "${file}")
    endforeach()
    set(needs_of_${file} ${undefined})
    if(group STREQUAL "library")
      require_exportable("${file}" "${defined}")
    elseif(group STREQUAL "others")
      list(FILTER undefined INCLUDE REGEX "^cl[A-Z]")
      refuse_symbols("${file}" "${undefined}" "calls OpenCL, which only the worker may")
    endif()
  endforeach()
endforeach()

read_symbols()
require_exportable("${SEALED}" "${defined}")

# Follows every call from `file`. `path` is the calls that led to it.
function(follow_calls file callers path)
  list(FIND callers "${file}" place)
  if(place GREATER -1)
    list(SUBLIST path ${place} -1 circle)
    list(JOIN circle "\n  " circle)
    message(FATAL_ERROR "These files call each other in a circle:\n  ${circle}")
  endif()
  get_property(cleared GLOBAL PROPERTY "cleared ${file}")
  if(cleared)
    return()
  endif()
  list(APPEND callers "${file}")
  foreach(symbol IN LISTS needs_of_${file})
    if(DEFINED home_of_${symbol})
      set(longer ${path} "${file} uses ${symbol}")
      follow_calls("${home_of_${symbol}}" "${callers}" "${longer}")
    endif()
  endforeach()
  set_property(GLOBAL PROPERTY "cleared ${file}" TRUE)
endfunction()

foreach(file IN LISTS files)
  follow_calls("${file}" "" "")
endforeach()
