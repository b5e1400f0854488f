# libFuzzer targets for the parsers. test_parsers.py shows how to build and run them.
add_custom_target(fuzzers)
foreach(parser expectations params results)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL fuzz.c ${parser}.c)
  target_link_libraries(fuzz_${parser} PRIVATE clafoutis_registry clafoutis_results clafoutis_expectations)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer LINKER:--wrap=exit)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
clafoutis_add_python_selftests()
