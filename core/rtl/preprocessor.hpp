// Cohort preprocesses Verilog itself. That tells it every file a design reads before Yosys starts, and lets it see
// assertions and unsupported constructs that come out of macros.
#pragma once
#include <map>

#include "core/base/error.hpp"
#include "core/temporal/tokens.hpp"

namespace cohort {

/// Reads each file once, so that a run sees one version of it even if it is saved meanwhile.
class FileSnapshot {
 public:
  const std::string& text(const std::string& path);
  [[nodiscard]] const std::map<std::string, std::string>& files() const { return files_; }

 private:
  std::map<std::string, std::string> files_;
};

using Defines = std::map<std::string, std::string>;

struct Preprocessed {
  Tokens tokens;
  std::vector<std::string> files;  // what `Token::file` counts

  [[nodiscard]] SourcePosition position(const Token& token) const { return {files[token.file], token.line}; }
};

/// FORMAL and YOSYS are defined, SYNTHESIS is not.
Preprocessed preprocess(FileSnapshot& snapshot, const std::vector<std::string>& sources,
                        const std::vector<std::string>& includeFolders, const Defines& defines);

}  // namespace cohort
