cohort_tests(cluster fault_support plan)
add_test(NAME shards COMMAND cluster_tests --gtest_brief=1 --gtest_filter=-Slurm.*)
add_test(NAME slurm COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/with_slurm $<TARGET_FILE:cluster_tests> --gtest_brief=1
                            --gtest_filter=Slurm.*)
set_tests_properties(slurm PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
