// What the command line says about itself. The manual page and the completions are made from the definitions of the
// options, so they cannot fall behind.
#pragma once
#include <string>
#include <vector>

namespace cohort {

struct OptionHelp {
  std::vector<std::string> names;  // with their dashes; a positional argument has one name, without
  std::string text;
  bool takesValue = false;

  [[nodiscard]] bool isPositional() const { return !names[0].starts_with('-'); }
};

struct CommandHelp {
  std::string name;
  std::string text;
  std::vector<OptionHelp> options;
};

std::string versionText();
std::string manualPage(const std::vector<CommandHelp>& commands);
/// For bash, zsh or fish.
std::string completionScript(const std::string& shell, const std::vector<CommandHelp>& commands);

}  // namespace cohort
