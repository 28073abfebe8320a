#pragma once
#include <algorithm>
#include <atomic>
#include <chrono>

#include "core/base/error.hpp"

namespace cohort {

using StopFlag = std::atomic<bool>;

inline double secondsNow() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// How long a piece of work may go on. Work pauses at a convenient point once the budget is `spent`,
/// and drops what it is doing once it is `overdue`.
class Budget {
 public:
  Budget() = default;
  explicit Budget(const StopFlag* stop) : stop_(stop) {}

  /// The next `seconds` of this budget; overdue after `grace` more.
  [[nodiscard]] Budget slice(double seconds, double grace = 0) const {
    Budget part = *this;
    part.end_ = std::min(end_, secondsNow() + seconds);
    part.lastMoment_ = std::min(lastMoment_, part.end_ + grace);
    return part;
  }
  /// For work that cannot pause: it is not spent until it is overdue.
  [[nodiscard]] Budget graceIncluded() const {
    Budget whole = *this;
    whole.end_ = lastMoment_;
    return whole;
  }
  /// Without a time limit, but still cancellable.
  [[nodiscard]] Budget uncapped() const { return Budget(stop_); }
  /// Also ends when `done` is raised.
  [[nodiscard]] Budget until(const StopFlag& done) const {
    Budget part = *this;
    part.done_ = &done;
    return part;
  }

  [[nodiscard]] bool cancelled() const { return (stop_ && *stop_) || (done_ && *done_); }
  [[nodiscard]] bool spent() const { return cancelled() || secondsNow() >= end_; }
  [[nodiscard]] bool overdue() const { return cancelled() || secondsNow() >= lastMoment_; }
  void throwIfOverdue() const {
    if (overdue()) throw Interrupted();
  }

 private:
  static constexpr double never = 1e300;
  const StopFlag* stop_ = nullptr;
  const StopFlag* done_ = nullptr;
  double end_ = never;
  double lastMoment_ = never;
};

}  // namespace cohort
