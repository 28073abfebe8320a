#include "app/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "app/report/wording.hpp"

namespace cohort {
namespace {

constexpr size_t barWidth = 24;
constexpr double secondsBetweenLines = 5;

}  // namespace

ProgressDisplay::ProgressDisplay() : onTerminal_(isatty(STDERR_FILENO)) {}

ProgressDisplay::~ProgressDisplay() {
  if (onTerminal_) std::fputs("\r\033[K", stderr);
}

void ProgressDisplay::show(const Progress& progress) {
  const double now = secondsNow();
  const std::string text = progressText(progress, now - start_);
  if (onTerminal_) {
    fmt::print(stderr, "\r[{:<{}}] {}\033[K", std::string(barWidth * progress.finished / progress.total, '#'), barWidth,
               text);
  } else if (now - lastLine_ >= secondsBetweenLines) {
    lastLine_ = now;
    fmt::print(stderr, "{}\n", text);
  }
}

}  // namespace cohort
