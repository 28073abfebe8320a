add_library(fault_support STATIC background.cpp ../e2e/sandbox.cpp)
target_link_libraries(fault_support PUBLIC test_support storage PRIVATE nlohmann_json::nlohmann_json)
target_include_directories(fault_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(fault_support PUBLIC SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
add_dependencies(fault_support cohort)

add_executable(faults_tests limits_test.cpp process_test.cpp saved_files_test.cpp store_test.cpp)
target_link_libraries(faults_tests PRIVATE fault_support GTest::gtest_main)
add_test(NAME faults COMMAND faults_tests --gtest_brief=1)
