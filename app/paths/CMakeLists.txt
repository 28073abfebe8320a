if(TARGET paths)
  add_executable(cohort-paths paths_command.cpp $<TARGET_OBJECTS:cli_main>)
  target_link_libraries(cohort-paths PRIVATE cli paths nlohmann_json::nlohmann_json)
endif()
