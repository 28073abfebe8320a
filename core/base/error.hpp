#pragma once
#include <stdexcept>
#include <string>

namespace cohort {

struct SourcePosition {
  std::string file;
  unsigned line = 0;  // 0 when only the file is known

  [[nodiscard]] std::string text() const { return line ? file + ":" + std::to_string(line) : file; }
  bool operator==(const SourcePosition&) const = default;
};

/// Something the user can put right: a file, an option, a missing program.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  InputError(const SourcePosition& where, const std::string& cause)
      : std::runtime_error(where.file.empty() ? cause : where.text() + ": " + cause) {}
};

/// A fault in Cohort itself, such as evidence that the certifier rejects. It never becomes a verdict.
class InternalError : public std::runtime_error {
 public:
  explicit InternalError(const std::string& cause) : std::runtime_error("internal error: " + cause) {}
};

/// Unwinds work that ran out of time or was cancelled.
class Interrupted : public std::exception {};

}  // namespace cohort
