# libFuzzer targets for the parsers. To fuzz one for longer than the self-test does:
#   CC=clang cmake -B build-fuzz -DCLAFOUTIS_FUZZ=ON && cmake --build build-fuzz -t fuzzers
#   mkdir corpus && build-fuzz/fuzz_results -close_fd_mask=3 corpus utests/selftest/fuzz/seeds/results
add_custom_target(fuzzers)
foreach(parser expectations params results)
  add_executable(fuzz_${parser} EXCLUDE_FROM_ALL fuzz.c ${parser}.c)
  target_link_libraries(fuzz_${parser} PRIVATE clafoutis_case clafoutis_results)
  target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer LINKER:--wrap=exit)
  add_dependencies(fuzzers fuzz_${parser})
endforeach()
clafoutis_add_python_selftests()
