# cmake --install and cpack. The programs find share/clafoutis from their own place in bin/.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS utest_run benchmark_run benchmark_track case_capture EXPORT Clafoutis
        DESTINATION bin)
install(TARGETS clafoutis_capture DESTINATION "${CMAKE_INSTALL_LIBDIR}/clafoutis")
install(DIRECTORY kernels utests/expectations DESTINATION share/clafoutis)
install(DIRECTORY docs DESTINATION share/doc/clafoutis)
install(FILES README.md DESTINATION share/doc/clafoutis)
install(FILES ${man_pages} DESTINATION share/man/man1)
foreach(runner utest_run benchmark_run case_capture)
  install(FILES cmake/clafoutis.bash DESTINATION share/bash-completion/completions RENAME ${runner})
endforeach()

set(headers include/clafoutis/utests)
install(FILES utests/utest_helper.h utests/utest_helper.hpp utests/utest_file_map.hpp
        DESTINATION ${headers})
install(DIRECTORY utests/api utests/lib DESTINATION ${headers} FILES_MATCHING PATTERN *.h)
install(TARGETS clafoutis_api EXPORT Clafoutis INCLUDES DESTINATION include/clafoutis ${headers})
install(TARGETS clafoutis_public clafoutis_harness clafoutis_ceilings EXPORT Clafoutis
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/clafoutis")

set(package "${CMAKE_INSTALL_LIBDIR}/cmake/Clafoutis")
install(EXPORT Clafoutis NAMESPACE Clafoutis:: FILE ClafoutisTargets.cmake DESTINATION "${package}")
write_basic_package_version_file(ClafoutisConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/ClafoutisConfig.cmake "${PROJECT_BINARY_DIR}/ClafoutisConfigVersion.cmake"
              cmake/ClafoutisRunner.cmake cmake/runner_main.c.in
              cmake/ClafoutisCTest.cmake cmake/ctest_discover.cmake cmake/ctest_driver.py
        DESTINATION "${package}")

if(top_level)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Clafoutis project")
  set(CPACK_PACKAGE_DESCRIPTION
      "Finds what an OpenCL driver gets wrong, and what a change to it has made slower.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "pocl-opencl-icd | opencl-icd, ocl-icd-opencl-dev, libdw-dev, libjansson-dev, libpcre2-dev, pkg-config, python3")
  include(CPack)
endif()
