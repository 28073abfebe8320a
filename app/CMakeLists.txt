add_subdirectory(runner)
cohort_layer(report app/report USES runner LIBRARIES nlohmann_json::nlohmann_json)
cohort_layer(cluster app/cluster USES runner)
cohort_layer(cli app/cli USES cluster report LIBRARIES cadical)

add_library(cli_main OBJECT cli/main.cpp)
target_link_libraries(cli_main PUBLIC cli PRIVATE CLI11::CLI11)
add_executable(cohort)
target_link_libraries(cohort PRIVATE cli_main)
add_subdirectory(paths)
add_subdirectory(clang)

add_subdirectory(gui)
