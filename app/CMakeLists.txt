add_subdirectory(runner)
cohort_layer(report app/report USES runner LIBRARIES nlohmann_json::nlohmann_json)
cohort_layer(cluster app/cluster USES runner)
cohort_layer(cli app/cli USES cluster report LIBRARIES cadical)

add_executable(cohort cli/main.cpp)
target_link_libraries(cohort PRIVATE cli CLI11::CLI11)
add_subdirectory(clang)
