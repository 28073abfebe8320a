# cohort_layer(<target> <folder> [USES layers...] [LIBRARIES private libraries...])
#
# Builds one folder as a library. Each layer exports only its own folder, through a link in the build tree,
# so including a header of a layer that is not listed under USES does not compile.
function(cohort_layer target folder)
  cmake_parse_arguments(ARG "" "" "USES;LIBRARIES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  set(exported ${PROJECT_BINARY_DIR}/layers/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${exported}/${parent})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${exported}/${folder} SYMBOLIC)
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${exported})
  target_link_libraries(${target} PUBLIC ${ARG_USES} PRIVATE ${ARG_LIBRARIES})
endfunction()
