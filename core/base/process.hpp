#pragma once
#include <optional>
#include <string>
#include <vector>

#include "core/base/budget.hpp"

namespace cohort {

struct ProcessResult {
  int status = 0;      // the exit status, or minus the signal that ended it
  std::string output;  // standard output and standard error together
};

/// Runs a program without a shell. Kills it and throws Interrupted when the budget is overdue.
ProcessResult runProcess(const std::vector<std::string>& command, const std::string& folder = ".",
                         const Budget& budget = {});

/// The absolute path that `name` would run as.
std::optional<std::string> findProgram(const std::string& name);

/// The folder that holds the running executable.
std::string executableFolder();

/// Resident memory of this process.
size_t residentMegabytes();

}  // namespace cohort
