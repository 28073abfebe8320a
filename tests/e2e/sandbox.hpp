#pragma once
#include <map>

#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "tests/support/errors.hpp"

namespace cohort {

/// "W=2 label" to a verdict or an origin.
using Cells = std::map<std::string, std::string>;

struct CheckResult : ProcessResult {
  Cells verdicts;
  Cells origins;
};

/// Runs the real command line in a folder of its own, whose name has a space and an accent.
class Sandbox : public testing::Test {
 protected:
  Sandbox() { makeFolders(folder); }

  void write(const std::string& name, std::string_view text) const { writeFile(folder + "/" + name, text); }
  [[nodiscard]] std::string read(const std::string& name) const { return readFile(folder + "/" + name); }
  void copyExample() const;
  /// Whether the Yosys under test has `read_slang`.
  static bool hasSlang();
  /// `before` is a program that changes the surroundings, such as env.
  [[nodiscard]] ProcessResult cohort(std::vector<std::string> arguments,
                                     const std::vector<std::string>& before = {}) const;
  CheckResult check(std::vector<std::string> arguments = {}, const std::vector<std::string>& before = {}) const;

  TemporaryFolder root;
  std::string folder = root.file("my désign");
};

}  // namespace cohort
