# Every build compiles the targets, so that they keep up with the parsers. scripts/fuzz links and runs them.
add_library(fuzz_targets OBJECT targets.cpp fuzzer.cpp)
target_link_libraries(fuzz_targets PUBLIC formats plan program rtl temporal)
if(COHORT_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)
endif()
