foreach(subject steps drift ratios)
  add_executable(test_track_${subject} test_${subject}.c)
  target_link_libraries(test_track_${subject} PRIVATE clafoutis_track_analysis)
  set_target_properties(test_track_${subject} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  clafoutis_add_selftest(track_${subject} test_track_${subject})
endforeach()
target_link_libraries(test_track_ratios PRIVATE clafoutis_measure)

foreach(subject cli compare history changes reference merge export bisect released)
  clafoutis_add_selftest(track_${subject} python3
                         "${CMAKE_CURRENT_SOURCE_DIR}/test_track_${subject}.py")
endforeach()

foreach(browser chromium firefox)
  clafoutis_add_selftest(track_report_${browser} python3
                         "${CMAKE_CURRENT_SOURCE_DIR}/test_track_report.py" ${browser})
endforeach()
