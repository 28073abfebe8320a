#pragma once
#include <mutex>
#include <optional>

#include "core/base/hash.hpp"
#include "core/rtl/assertion_marks.hpp"
#include "core/rtl/module_text.hpp"

namespace cohort {

struct ModuleSource {
  Tokens tokens;
  /// Covers all that its elaboration can depend on but the parameter values: its own text, its children's parameter and
  /// port declarations, and everything outside modules. Comments and layout do not count.
  Key key;
};

struct SourceOptions {
  std::string top;                        // takes the additions; empty for the only module that no other mentions
  std::vector<std::string> freedModules;  // nothing drives their outputs
};

/// A design's text under one set of macros, made ready for Yosys.
class DesignSource {
 public:
  /// Refuses, by line, what Yosys would drop or misread.
  DesignSource(Preprocessed source, FileSnapshot& snapshot, const std::string& folder, SourceOptions options = {});

  [[nodiscard]] Reader reader() const { return reader_; }
  /// The same design, written for `read_slang`.
  [[nodiscard]] const DesignSource& forSlang() const;
  /// The first use of what `read_verilog` would drop or misread.
  [[nodiscard]] const std::optional<SourcePosition>& needsSlang() const { return needsSlang_; }
  /// Whether it has types and packages, of which `read_verilog` knows only a part.
  [[nodiscard]] bool hasDataTypes() const { return hasDataTypes_; }
  /// Whether it has Yosys's own extensions, which `read_slang` lacks.
  [[nodiscard]] bool needsReadVerilog() const { return needsReadVerilog_; }

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Where a line of `text` came from.
  [[nodiscard]] SourcePosition origin(size_t line) const;
  /// Changes with any token, and with the line of any assertion.
  [[nodiscard]] const Key& key() const { return key_; }

  /// Throws InputError if there is none of that name.
  [[nodiscard]] const ModuleSource& module(const std::string& name) const;
  [[nodiscard]] const AssertionSites& sites() const { return sites_; }
  /// The first mention of a name in a module, or else the module's own line.
  [[nodiscard]] SourcePosition locate(const std::string& moduleName, std::string_view name) const;
  /// The first mention of a name in any module.
  [[nodiscard]] std::optional<SourcePosition> mention(std::string_view name) const;
  [[nodiscard]] std::vector<DeclaredParameter> parameters(const std::string& moduleName) const;
  /// `package::name`, if exactly one package has an enumerator of that name.
  [[nodiscard]] std::optional<std::string> enumerator(std::string_view name) const;
  /// The module that no other mentions. Throws InputError unless there is exactly one.
  [[nodiscard]] std::string soleRoot() const;
  [[nodiscard]] bool readsDataFiles() const { return readsDataFiles_; }

 private:
  DesignSource(const DesignSource& original, Reader reader);
  void screen(FileSnapshot& snapshot, const std::string& folder);
  void rewrite();
  void moveBindsByPath(Tokens& outside);
  Tokens& tokensOf(const std::string& name);
  [[noreturn]] void refuseUnknown(const std::string& name) const;
  void emit(const Tokens& tokens);
  void computeKeys(const std::map<std::string, std::string>& claims);

  Preprocessed source_;
  SourceOptions options_;
  Reader reader_ = Reader::Verilog;
  std::string dataFiles_;  // their hashes
  Tokens outside_;         // of all modules
  AssertionSites sites_;
  std::map<std::string, ModuleSource> modules_;
  std::string text_;
  std::vector<std::pair<uint32_t, uint32_t>> origins_;  // file and line, per line of the text
  Key key_;
  bool readsDataFiles_ = false;
  std::optional<SourcePosition> needsSlang_;
  bool hasDataTypes_ = false;
  bool needsReadVerilog_ = false;
  mutable std::once_flag madeForSlang_;
  mutable std::unique_ptr<const DesignSource> forSlang_;
};

/// A Verilog string literal with this content.
std::string quoted(std::string_view text);

}  // namespace cohort
