# libFuzzer targets for the parsers. test_parsers.py shows how to build and run them.
add_custom_target(fuzzers)
foreach(parser cases expectations params results)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL fuzz.c ${parser}.c)
  target_link_libraries(fuzz_${parser} PRIVATE clafoutis_registry clafoutis_results clafoutis_expectations)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer LINKER:--wrap=exit)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
# The reader of saved cases needs the table of types. The linker drops what in that file asks a
# device, unless a sanitizer refers to it.
set_source_files_properties(../../lib/types.c PROPERTIES COMPILE_OPTIONS
                            "-ffunction-sections;-fno-sanitize=all,fuzzer-no-link")
target_sources(fuzz_cases PRIVATE ../../lib/types.c)
target_link_libraries(fuzz_cases PRIVATE clafoutis_saved)
target_link_options(fuzz_cases PRIVATE LINKER:--gc-sections)
clafoutis_add_python_selftests()
