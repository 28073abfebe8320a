#pragma once
#include <functional>

#include "core/base/files.hpp"
#include "core/base/process.hpp"

namespace cohort {

/// Polls until the condition is true. The limit is only there to end a test that has failed.
bool eventually(const std::function<bool()>& condition, double seconds = 120);

/// A program that runs beside the test, with a folder of its own for temporary files.
class Background {
 public:
  Background(std::vector<std::string> command, const std::string& folder);
  ~Background();
  Background(const Background&) = delete;
  Background& operator=(const Background&) = delete;

  void signal(int number) const;
  [[nodiscard]] std::string output() const { return readFile(own_.file("output")); }
  ProcessResult wait();
  /// Waits for every process that it started to end. Describes what is left of them and of their files.
  [[nodiscard]] std::string leftovers() const;

 private:
  TemporaryFolder own_;
  int process_ = 0;
  int lifeline_ = -1;  // a pipe that all its descendants inherit
};

}  // namespace cohort
