// Cohort preprocesses Verilog itself. That tells it every file a design reads before Yosys starts, and lets it see
// assertions and unsupported constructs that come out of macros.
#pragma once
#include <map>
#include <optional>

#include "core/base/error.hpp"
#include "core/temporal/tokens.hpp"

namespace cohort {

/// Reads each file once, so that a run sees one version of it even if it is saved meanwhile.
class FileSnapshot {
 public:
  const std::string& text(const std::string& path);
  /// Gives the text of a file that is not on disk.
  void provide(const std::string& path, const std::string& text) { files_[path] = text; }
  [[nodiscard]] bool has(const std::string& path) const;
  [[nodiscard]] const std::map<std::string, std::string>& files() const { return files_; }

 private:
  std::map<std::string, std::string> files_;
};

using Defines = std::map<std::string, std::string>;

/// Per source file, the macros that are defined, or with no value undefined, only while it is read.
using FileDefines = std::map<std::string, std::map<std::string, std::optional<std::string>>>;

/// A module item for the top module that is written elsewhere, such as in the project file.
struct Addition {
  std::string text;
  SourcePosition position;
};

struct Preprocessed {
  Tokens tokens;
  Tokens additions;
  std::vector<std::string> files;  // what `Token::file` counts

  [[nodiscard]] SourcePosition position(const Token& token) const { return {files[token.file], token.line}; }
};

/// FORMAL and YOSYS are defined, SYNTHESIS is not.
Preprocessed preprocess(FileSnapshot& snapshot, const std::vector<std::string>& sources,
                        const std::vector<std::string>& includeFolders, const Defines& defines,
                        const FileDefines& fileDefines = {}, const std::vector<Addition>& additions = {});

}  // namespace cohort
