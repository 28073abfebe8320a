#include "engines/portfolio/scheduler.hpp"

#include <ctime>
#include <future>

#include "core/base/resources.hpp"

namespace cohort {
namespace {

constexpr double shortestTurn = 0.002;
constexpr double longestTurn = 0.5;
constexpr double secondsBeforeHelpers = 0.02;
/// Settling the easy targets says little about the hard ones, so success alone never makes an engine the leader.
constexpr double maxEarnedWeight = 0.5;

/// Shares are of CPU time, so that a busy machine does not make an easy problem look hard.
double threadSeconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

}  // namespace

Contestant* Scheduler::claim() {
  const std::scoped_lock lock(mutex_);
  Contestant* next = nullptr;
  const auto clock = [](const Contestant& c) { return c.delay + c.seconds / c.weight; };
  for (Contestant& contestant : contestants_)
    if (!contestant.running && !contestant.retired && (!next || clock(contestant) < clock(*next))) next = &contestant;
  if (next) next->running = true;
  return next;
}

void Scheduler::takeTurn(Contestant& contestant, const Budget& budget, size_t memoryMegabytes) {
  const double start = threadSeconds();
  const double length = std::clamp(contestant.seconds / 4, shortestTurn, longestTurn);
  const size_t openBefore = board_.openTargets().size();
  bool goesOn = true;
  try {
    if (!contestant.engine) contestant.engine = contestant.make();
    // The grace grows with the time spent, so that any single query gets to finish in the end.
    goesOn = contestant.engine->advance(budget.slice(length, 0.02 + contestant.seconds));
  } catch (const Interrupted&) {
    goesOn = true;
  } catch (const std::bad_alloc&) {
    goesOn = false;
    contestant.engine.reset();
  }
  if (memoryMegabytes && contestant.seconds > 0.1 && exceedsMemory(memoryMegabytes)) {
    goesOn = false;
    contestant.engine.reset();
  }
  const size_t settled = openBefore - board_.openTargets().size();
  const std::scoped_lock lock(mutex_);
  // An engine that had to wait for another is charged its turn, or it would be picked again at once.
  contestant.seconds += std::max(threadSeconds() - start, shortestTurn / 4);
  contestant.settled += settled;
  if (settled && contestant.weight < maxEarnedWeight)
    contestant.weight = std::min(maxEarnedWeight, contestant.weight * 1.5);
  contestant.retired = !goesOn;
  contestant.running = false;
}

void Scheduler::run(const Budget& budget, unsigned threads, size_t memoryMegabytes,
                    const std::function<bool()>& shouldStop) {
  const Budget untilFinished = budget.until(board_.finished());
  StopFlag stopped = false;
  const auto work = [&](const Budget& limit) {
    try {
      while (!stopped && !untilFinished.spent() && !limit.spent()) {
        Contestant* next = claim();
        if (!next) return;
        takeTurn(*next, untilFinished, memoryMegabytes);
        if (shouldStop()) stopped = true;
      }
    } catch (...) {
      stopped = true;
      throw;
    }
  };
  work(budget.slice(secondsBeforeHelpers));
  std::vector<std::future<void>> helpers;
  for (unsigned i = 1; i < threads && !untilFinished.spent(); ++i)
    helpers.push_back(std::async(std::launch::async, work, budget));
  work(budget);
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace cohort
