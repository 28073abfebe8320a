// SymbiYosys files. Their scripts are read, never run.
#pragma once
#include "core/space/project.hpp"

namespace cohort {

struct SbyImport {
  Project project;
  std::vector<std::string> failingTasks;  // they expect to fail
  std::vector<std::string> unneeded;      // settings for SymbiYosys's own engines
  /// With file and line, what would make SymbiYosys check another design than Cohort.
  std::vector<std::string> lost;
};

SbyImport importSby(const std::string& path, bool allowPython);

/// The text of a project file in `folder`. The project's inline files must be written where their paths say.
std::string projectFileOf(const SbyImport& imported, const std::string& folder);

}  // namespace cohort
