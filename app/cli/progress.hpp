#pragma once
#include "app/runner/run.hpp"

namespace cohort {

/// Writes to standard error: a bar on a terminal, and a plain line every few seconds in a pipe.
class ProgressDisplay {
 public:
  ProgressDisplay();
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void show(const Progress& progress);

 private:
  bool onTerminal_;
  double start_ = secondsNow();
  double lastLine_ = start_;
};

}  // namespace cohort
