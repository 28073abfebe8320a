cohort_layer(runner app/runner USES testgen stimuli storage rtl plan formats program insight)
target_link_libraries(runner PRIVATE nlohmann_json::nlohmann_json ${MD_LIBRARY})
target_compile_definitions(runner PUBLIC COHORT_VERSION="${PROJECT_VERSION}")

# Everything that can change a verdict.
set(patterns core/*.?pp engines/*.?pp app/clang/*.?pp app/runner/*.?pp)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE verdict_sources CONFIGURE_DEPENDS ${patterns})
add_custom_command(OUTPUT source_digest.cpp DEPENDS ${verdict_sources} VERBATIM COMMENT "Hashing the sources"
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${verdict_sources}" -DOUTPUT=source_digest.cpp
          -P ${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake)
target_sources(runner PRIVATE source_digest.cpp)
