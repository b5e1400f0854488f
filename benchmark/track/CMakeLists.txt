pkg_check_modules(SQLite REQUIRED IMPORTED_TARGET sqlite3>=3.35)

clafoutis_add_module(track_analysis analysis USES clafoutis_results)
clafoutis_add_module(track_history history USES clafoutis_track_analysis PkgConfig::SQLite)
clafoutis_add_module(track_bisect bisect USES clafoutis_track_analysis)
clafoutis_add_module(track_export export USES clafoutis_track_analysis)
clafoutis_add_module(track_report report USES clafoutis_track_history)
clafoutis_add_module(track_commands commands
                     USES clafoutis_track_bisect clafoutis_track_export clafoutis_track_report)

file(GLOB page_files CONFIGURE_DEPENDS report/page/*)
add_custom_command(OUTPUT page_files.c DEPENDS report/embed.cmake ${page_files}
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=page_files.c
          -P "${CMAKE_CURRENT_SOURCE_DIR}/report/embed.cmake"
  VERBATIM)
target_sources(clafoutis_track_report PRIVATE page_files.c)

add_executable(benchmark_track ../benchmark_track.c)
target_link_libraries(benchmark_track PRIVATE clafoutis_track_commands)
