#include "app/cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t barWidth = 24;
constexpr double secondsBetweenLines = 5;

std::string duration(double seconds) {
  const auto whole = static_cast<int64_t>(seconds) + 1;
  return whole < 120 ? fmt::format("{} s", whole) : fmt::format("{} min", whole / 60);
}

}  // namespace

ProgressDisplay::ProgressDisplay() : onTerminal_(isatty(STDERR_FILENO)) {}

ProgressDisplay::~ProgressDisplay() {
  if (onTerminal_) std::fputs("\r\033[K", stderr);
}

void ProgressDisplay::show(const Progress& progress) {
  const double now = secondsNow();
  std::string text = fmt::format("{} of {}", withCommas(progress.finished), counted(progress.total, "variant"));
  const std::optional<double> left = progress.secondsLeft(now - start_);
  text += left ? ", about " + duration(*left) + " left" : ", " + duration(now - start_) + " so far";
  if (onTerminal_) {
    fmt::print(stderr, "\r[{:<{}}] {}\033[K", std::string(barWidth * progress.finished / progress.total, '#'), barWidth,
               text);
  } else if (now - lastLine_ >= secondsBetweenLines) {
    lastLine_ = now;
    fmt::print(stderr, "{}\n", text);
  }
}

}  // namespace cohort
