#pragma once
#include "core/space/project.hpp"

namespace cohort {

/// Adds the sources, include folders and macros of a simulator's file list to the project.
void readFileList(const std::string& path, Project& project);

/// Takes NAME or NAME=VALUE.
void addDefine(std::string_view text, std::map<std::string, std::string>& defines);

}  // namespace cohort
