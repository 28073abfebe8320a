find_package(Qt6 QUIET COMPONENTS Test)
if(NOT TARGET gui OR NOT Qt6Test_FOUND)
  return()
endif()

# Only the headers' path and the library: Qt6::Test's own macros would set these apart from the precompiled header.
add_library(gui_driver STATIC driver.cpp)
target_link_libraries(gui_driver PUBLIC gui $<LINK_ONLY:Qt6::Test>)
target_compile_definitions(gui_driver PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")

add_executable(gui_tests window_test.cpp editor_test.cpp)
target_link_libraries(gui_tests PRIVATE gui_driver test_support)
add_dependencies(gui_tests cohort cohort-gui)
add_test(NAME gui COMMAND gui_tests --gtest_brief=1)

# For scripts/screenshots and tests/bench/workbench.
foreach(tool tour bench)
  add_executable(gui_${tool} ${tool}.cpp)
  target_link_libraries(gui_${tool} PRIVATE gui_driver)
endforeach()
