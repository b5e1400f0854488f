# libFuzzer targets for the parsers. test_parsers.py shows how to build and run them.
add_custom_target(fuzzers)
foreach(parser cases expectations params results)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL fuzz.c ${parser}.c)
  target_link_libraries(fuzz_${parser} PRIVATE clafoutis_registry clafoutis_results clafoutis_expectations)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer LINKER:--wrap=exit)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
# The reader of saved cases needs the library's table of types, and nothing that asks a device.
target_sources(fuzz_cases PRIVATE ../../lib/types.c)
target_compile_options(fuzz_cases PRIVATE -ffunction-sections)
target_link_libraries(fuzz_cases PRIVATE clafoutis_saved)
target_link_options(fuzz_cases PRIVATE LINKER:--gc-sections)
clafoutis_add_python_selftests()
