// The first stage of reading a SymbiYosys file: which of its lines belong to a task.
#pragma once
#include <optional>
#include <vector>

#include "core/base/error.hpp"

namespace cohort {

struct SbyLine {
  std::string text;
  unsigned number;
};

struct SbyText {
  std::vector<std::string> tasks;
  std::vector<SbyLine> lines;  // without the [tasks] section and the tags
};

/// With no task, only `tasks` is of use, unless the file has none. Embedded Python is refused unless it is allowed.
SbyText selectSbyTask(const std::string& path, std::string_view content, const std::optional<std::string>& task,
                      bool allowPython);

}  // namespace cohort
