# cmake -DBUILD=folder -DOUTPUT=file -P write_catalogue.cmake
set(page "# Cases

Each row is what `--describe` prints of a case; `-la` lists its variants. To write this page again:
`cmake --build build --target clafoutis_catalogue`.
")
foreach(runner benchmark_run utest_run)
  execute_process(COMMAND "${BUILD}/${runner}" --describe OUTPUT_VARIABLE rows RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${runner} --describe failed: ${status}")
  endif()
  string(REGEX REPLACE "[|*<]" "\\\\\\0" rows "${rows}")
  string(REGEX REPLACE "([^\t\n]+)\t([0-9]+)\t([^\n]*)" "| `\\1` | \\2 | \\3 |" rows "${rows}")
  string(APPEND page "\n## ${runner}\n\n| Case | Variants | What it does |\n|---|--:|---|\n${rows}")
endforeach()
file(WRITE "${OUTPUT}" "${page}")
