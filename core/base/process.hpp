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

/// Runs a program without a shell. Kills it and throws Interrupted when the budget is overdue. Nothing that it starts
/// outlives it, or this process.
ProcessResult runProcess(const std::vector<std::string>& command, const std::string& folder = ".",
                         const Budget& budget = {}, size_t megabytes = 0);

/// Runs a front end's program within `toolLimits()`. Throws InputError, with `name` and the cause, if it crashes or
/// runs out of time or memory, and Interrupted only if the budget ends.
ProcessResult runTool(const std::string& name, const std::vector<std::string>& command, const std::string& folder,
                      const Budget& budget);

/// The absolute path that `name` would run as.
std::optional<std::string> findProgram(const std::string& name);

/// The folder that holds the running executable.
std::string executableFolder();

}  // namespace cohort
