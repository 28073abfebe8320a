option(COHORT_GUI "Build the workbench, if Qt 6 is there" ON)
if(COHORT_GUI)
  find_package(Qt6 6.2 QUIET COMPONENTS Widgets)
endif()
if(NOT Qt6Widgets_FOUND)
  message(NOTICE "Building without Qt 6: there will be no workbench and no PDF reports.")
  return()
endif()

# Everything that includes qt.hpp is compiled alike, as its precompiled form requires. Hot loops are in other layers.
add_library(qt INTERFACE)
target_link_libraries(qt INTERFACE Qt6::Widgets)
target_compile_definitions(qt INTERFACE QT_NO_KEYWORDS)
target_compile_options(qt INTERFACE -O1 -fPIC)

cohort_layer(gui app/gui USES cli qt)
set_target_properties(gui PROPERTIES AUTOMOC ON)
target_compile_definitions(gui PRIVATE EXAMPLES_IN_SOURCE="${PROJECT_SOURCE_DIR}/examples")
add_executable(cohort-gui main.cpp)
target_link_libraries(cohort-gui PRIVATE gui)

# CMake's own precompiled headers lie beside the header, where clang-tidy finds GCC's and refuses it. This one is
# found only along the include path, where only GCC looks.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(precompiled ${CMAKE_CURRENT_BINARY_DIR}/precompiled/app/gui/qt.hpp.gch)
  add_library(qt_header OBJECT qt.hpp)
  set_source_files_properties(qt.hpp PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-xc++-header")
  set_target_properties(qt_header PROPERTIES CXX_COMPILER_LAUNCHER "")
  target_link_libraries(qt_header PRIVATE qt)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/precompiled/app/gui)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/qt.hpp ${CMAKE_CURRENT_BINARY_DIR}/precompiled/app/gui/qt.hpp SYMBOLIC)
  add_custom_command(OUTPUT ${precompiled} DEPENDS qt_header $<TARGET_OBJECTS:qt_header>
    COMMAND ${CMAKE_COMMAND} -E create_symlink $<TARGET_OBJECTS:qt_header> ${precompiled})
  add_custom_target(qt_precompiled DEPENDS ${precompiled})
  add_dependencies(gui qt_precompiled)
  target_include_directories(gui BEFORE PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/precompiled)
  target_compile_options(gui PUBLIC "SHELL:-include app/gui/qt.hpp")
endif()
