find_package(GTest REQUIRED)
cohort_layer(test_support tests/support USES circuit GTest::gtest)

# One executable per folder, each a single CTest test so that start-up is paid once.
function(cohort_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  target_compile_definitions(${folder}_tests PRIVATE SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
endfunction()

cohort_tests(core temporal formats plan insight)
cohort_tests(engines portfolio formats)
cohort_tests(storage storage)
cohort_tests(rtl rtl)
cohort_tests(e2e runner nlohmann_json::nlohmann_json)
add_dependencies(e2e_tests cohort)

foreach(folder core engines storage)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endforeach()

# What goes through Yosys is tested with the system's and, where set-up installed it, conda-forge's.
find_program(system_yosys yosys REQUIRED)
set(conda_yosys ${PROJECT_BINARY_DIR}/yosys/bin/yosys)
foreach(origin system conda)
  foreach(folder rtl e2e)
    if(EXISTS ${${origin}_yosys})
      add_test(NAME ${folder}-${origin}-yosys COMMAND ${folder}_tests --gtest_brief=1)
      set_tests_properties(${folder}-${origin}-yosys PROPERTIES ENVIRONMENT YOSYS=${${origin}_yosys})
    endif()
  endforeach()
endforeach()

add_subdirectory(gui)
add_subdirectory(program)
add_subdirectory(faults)
add_subdirectory(cluster)
add_test(NAME packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/packaging/check ${PROJECT_BINARY_DIR})
