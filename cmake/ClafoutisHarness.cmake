# clafoutis_harness: the one library that every runner links. The modules are joined into a single
# object file, in which all but the API's symbols are then made local.
set(modules base results expectations protocol registry recorder saved reproducer worker
            supervisor runner measure own_runner)
list(TRANSFORM modules REPLACE ".+" "$<TARGET_OBJECTS:clafoutis_\\0>" OUTPUT_VARIABLE objects)
set(folder "${CMAKE_CURRENT_BINARY_DIR}/harness")
set(exports "${CMAKE_CURRENT_LIST_DIR}/exported_symbols.txt")

# To CMake it is a program, so that it is linked with the toolchain's own flags.
add_executable(clafoutis_joined ${objects})
target_link_options(clafoutis_joined PRIVATE -r -nostdlib -fno-sanitize=all LINKER:--no-gc-sections
                                             LINKER:--build-id=none)
set_target_properties(clafoutis_joined PROPERTIES
                      LINKER_LANGUAGE C RUNTIME_OUTPUT_DIRECTORY "${folder}"
                      INTERPROCEDURAL_OPTIMIZATION OFF ENABLE_EXPORTS OFF LINK_LIBRARIES "")
set_property(TARGET clafoutis_joined PROPERTY POSITION_INDEPENDENT_CODE)

list(FILTER objects EXCLUDE REGEX "_worker>")
file(GENERATE OUTPUT "${folder}/objects-$<CONFIG>.cmake" CONTENT "
set(worker [[$<TARGET_OBJECTS:clafoutis_worker>]])
set(library [[$<TARGET_OBJECTS:clafoutis_lib>]])
set(others [[${objects}]])
")
# A failed check leaves no output, so the next build fails too.
add_custom_command(OUTPUT "${folder}/harness.o"
  COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbols=${exports}"
          "$<TARGET_FILE:clafoutis_joined>" "${folder}/unchecked.o"
  COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DEXPORTS=${exports}"
          "-DSEALED=${folder}/unchecked.o" "-DLISTS=${folder}/objects-$<CONFIG>.cmake"
          -P "${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake"
  COMMAND "${CMAKE_COMMAND}" -E rename "${folder}/unchecked.o" "${folder}/harness.o"
  DEPENDS clafoutis_joined clafoutis_lib "$<TARGET_OBJECTS:clafoutis_lib>" "${exports}"
          "${CMAKE_CURRENT_LIST_DIR}/check_layers.cmake"
  COMMENT "Hiding the harness's symbols and checking its layers"
  VERBATIM)

add_library(clafoutis_harness STATIC "${folder}/harness.o" $<TARGET_OBJECTS:clafoutis_lib>)
set_target_properties(clafoutis_harness PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(clafoutis_harness PUBLIC clafoutis_api
                                        PRIVATE PkgConfig::Jansson PkgConfig::PCRE2 PkgConfig::Libdw
                                                ${CMAKE_DL_LIBS})
