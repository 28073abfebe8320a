#pragma once
#include <optional>

#include "core/base/hash.hpp"
#include "core/rtl/assertion_marks.hpp"

namespace cohort {

struct ModuleSource {
  Tokens tokens;
  std::vector<AssertionSite> assertions;
  /// Covers all that its elaboration can depend on but the parameter values: its own text, its children's parameter and
  /// port declarations, and everything outside modules. Comments and layout do not count.
  Key key;
};

struct DeclaredParameter {
  std::string name;
  std::string defaultValue;
};

/// A design's text under one set of macros, made ready for Yosys.
class DesignSource {
 public:
  /// Refuses, by line, what Yosys would drop or misread.
  DesignSource(Preprocessed source, FileSnapshot& snapshot, const std::string& folder);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Where a line of `text` came from.
  [[nodiscard]] SourcePosition origin(size_t line) const;
  /// Changes with any token, and with the line of any assertion.
  [[nodiscard]] const Key& key() const { return key_; }

  /// Throws InputError if there is none of that name.
  [[nodiscard]] const ModuleSource& module(const std::string& name) const;
  /// The first mention of a name in a module, or else the module's own line.
  [[nodiscard]] SourcePosition locate(const std::string& moduleName, std::string_view name) const;
  /// The first mention of a name in any module.
  [[nodiscard]] std::optional<SourcePosition> mention(std::string_view name) const;
  [[nodiscard]] std::vector<DeclaredParameter> parameters(const std::string& moduleName) const;
  /// The module that no other mentions. Throws InputError unless there is exactly one.
  [[nodiscard]] std::string soleRoot() const;
  [[nodiscard]] bool readsDataFiles() const { return readsDataFiles_; }

 private:
  void screen(FileSnapshot& snapshot, const std::string& folder, std::string& dataFiles);
  void emit(const Tokens& tokens);
  void computeKeys(const std::string& shared);

  Preprocessed source_;
  std::map<std::string, ModuleSource> modules_;
  std::string text_;
  std::vector<std::pair<uint32_t, uint32_t>> origins_;  // file and line, per line of the text
  Key key_;
  bool readsDataFiles_ = false;
};

/// A Verilog string literal with this content.
std::string quoted(std::string_view text);

}  // namespace cohort
