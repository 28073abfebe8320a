find_package(GTest REQUIRED)
cohort_layer(test_support tests/support USES portfolio formats GTest::gtest)

# One executable per folder, each a single CTest test so that start-up is paid once.
function(cohort_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support GTest::gtest_main ${ARGN})
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1)
endfunction()

cohort_tests(engines)
