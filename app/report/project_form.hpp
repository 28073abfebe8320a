// The part of a project file that the workbench edits.
#pragma once
#include "core/space/project.hpp"

namespace cohort {

struct ProjectForm {
  struct Row {
    std::string name;
    ParameterKind kind = ParameterKind::Module;
    std::string values;  // as for -P: "2, 4, 8" or "1..8"

    bool operator==(const Row&) const = default;
  };

  std::vector<std::string> sources;  // relative to the file
  std::string top;
  std::string reset;
  std::vector<Row> parameters;
  std::vector<std::string> constraints;
};

/// Without the sources, since those of a project may have come from a list of files.
ProjectForm formOf(const Project& project);
/// Throws InputError unless the text is that of a valid project.
ProjectForm formOfFile(const std::string& path, const std::string& text);

/// The text of a project file with what differs between the forms changed, and nothing else.
/// Throws InputError for values that cannot be read.
std::string withChanges(const std::string& text, const ProjectForm& before, const ProjectForm& after);

/// The top module and its parameters, at those defaults that can be written as values; or the macros that a C
/// program tests. Throws InputError.
ProjectForm formOfDesign(const Project& project);

}  // namespace cohort
