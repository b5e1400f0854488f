# nm and objcopy cannot work on what link-time optimization leaves in an object file.
function(clafoutis_keep_machine_code target)
  set_target_properties(${target} PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
  target_compile_options(${target} PRIVATE -fno-lto)
endfunction()

# A library from the C files of one folder. Only targets that link it see its headers, which is
# how the build enforces the directions in docs/architecture.md.
function(clafoutis_add_module name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.c")
  add_library(clafoutis_${name} STATIC ${sources})
  target_include_directories(clafoutis_${name} PUBLIC
                             "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${folder}>")
  target_compile_definitions(clafoutis_${name} PRIVATE OCL_HELPER_FILE)
  clafoutis_keep_machine_code(clafoutis_${name})
  target_link_libraries(clafoutis_${name} PUBLIC ${arg_USES})
endfunction()

# The cases under a folder. They register themselves, so an archive would drop them.
function(clafoutis_add_cases name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "EXCEPT" "")
  get_filename_component(folder "${folder}" ABSOLUTE)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.c")
  if(arg_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${arg_EXCEPT}")
  endif()
  add_library(clafoutis_${name} OBJECT ${sources})
  target_link_libraries(clafoutis_${name} PUBLIC clafoutis_api OpenMP::OpenMP_C)
  # Failures then name a file as the repository does.
  target_compile_options(clafoutis_${name} PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
endfunction()
