if(TARGET paths AND TARGET cohort-clang)
  cohort_tests(paths paths runner fault_support)
  add_test(NAME paths COMMAND paths_tests --gtest_brief=1)
endif()
