# case_capture, and the layer that the ICD loader puts into the program that it runs.
set(harness "${CMAKE_CURRENT_SOURCE_DIR}/../harness")
add_library(clafoutis_ledger STATIC ledger.c draft.c)
target_include_directories(clafoutis_ledger PUBLIC .)
target_link_libraries(clafoutis_ledger PUBLIC clafoutis_saved)
set_target_properties(clafoutis_base clafoutis_recorder clafoutis_saved clafoutis_ledger PROPERTIES
                      POSITION_INDEPENDENT_CODE ON)

# It has the runners' own entry points, and so links no loader: the program may bring another.
file(GLOB layer_sources CONFIGURE_DEPENDS layer/*.c)
add_library(clafoutis_capture MODULE ${layer_sources} "${harness}/worker/entry_points.c"
                                     "${harness}/worker/replay/origin.c")
target_include_directories(clafoutis_capture PRIVATE "${harness}/worker")
target_compile_definitions(clafoutis_capture PRIVATE CLAFOUTIS_LAYER)
target_link_libraries(clafoutis_capture PRIVATE clafoutis_ledger ${CMAKE_DL_LIBS})
target_link_options(clafoutis_capture PRIVATE LINKER:-z,nodelete
                    "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/layer/exports.map")
set_target_properties(clafoutis_capture PROPERTIES
                      LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

include(GNUInstallDirs)
file(RELATIVE_PATH layer_folder "${CMAKE_INSTALL_PREFIX}/bin" "${CMAKE_INSTALL_FULL_LIBDIR}/clafoutis")
add_executable(case_capture case_capture.c first_replay.c running.c)
target_compile_definitions(case_capture PRIVATE INSTALLED_LAYER_FOLDER="${layer_folder}"
                           LAYER_FILE="$<TARGET_FILE_NAME:clafoutis_capture>")
target_link_libraries(case_capture PRIVATE clafoutis_ledger clafoutis_supervisor)
add_dependencies(case_capture clafoutis_capture utest_run)
