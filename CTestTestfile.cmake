# Lets ctest run from the root of the source tree.
if(NOT EXISTS build/CTestTestfile.cmake)
  message(FATAL_ERROR "Nothing is built yet. Run ./run.sh test, or: "
                      "cmake -B build && cmake --build build")
endif()
subdirs(build)
