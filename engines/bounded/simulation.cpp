#include "engines/bounded/simulation.hpp"

#include <algorithm>
#include <bit>

namespace cohort {
namespace {

constexpr size_t stepsAfterScript = 4;
constexpr size_t maxSamples = 256;
constexpr size_t maxHistoryWords = 1 << 22;

}  // namespace

Simulation::Simulation(Board& board)
    : board_(board), walk_(board.circuit(), 1), open_(board.openTargets()), samples_(board.circuit().latches.size()) {}

void Simulation::step(Lanes scripted, bool sample) {
  const Lanes legal = walk_.step();
  for (size_t i = 0; sample && i < samples_.size() && samples_[i].size() < maxSamples; ++i)
    samples_[i].push_back(walk_.values()(board_.circuit().latches[i].lit));
  bool posted = false;
  for (const size_t target : open_) {
    const Lanes hits = walk_.values()(board_.targets()[target]) & legal;
    if (!hits || !board_.isOpen(target)) continue;
    const bool replayed = hits & scripted;
    board_.postTrace(walk_.trace(std::countr_zero(replayed ? hits & scripted : hits)),
                     replayed ? Origin::Replayed : Origin::Solved);
    posted = true;
  }
  if (posted) open_ = board_.openTargets();
}

void Simulation::replay(std::span<const Trace> traces, const Budget& budget) {
  while (!traces.empty() && !budget.spent()) {
    const std::span<const Trace> batch = traces.first(std::min<size_t>(traces.size(), 64));
    traces = traces.subspan(batch.size());
    size_t longest = 0;
    for (const Trace& trace : batch) longest = std::max(longest, trace.steps.size());
    walk_.restart(batch);
    for (size_t i = 0; i < longest + stepsAfterScript && !budget.spent(); ++i)
      step(allLanes >> (64 - batch.size()), true);
  }
}

void Simulation::runRandomly(size_t steps, const Budget& budget) {
  walk_.restart();
  for (size_t i = 0; i < steps && !budget.spent(); ++i) step(0, true);
}

bool Simulation::advance(const Budget& budget) {
  open_ = board_.openTargets();
  while (!budget.spent()) {
    if (stepsLeft_ == 0) {
      // Like Luby's restarts, this spends about the same time on runs of each length.
      stepsLeft_ = size_t{64} << std::countr_zero(++episodes_);
      stepsLeft_ = std::clamp<size_t>(maxHistoryWords / (board_.circuit().inputs.size() + 1), 1, stepsLeft_);
      walk_.restart();
    }
    for (int i = 0; i < 8 && stepsLeft_ > 0; ++i, --stepsLeft_) step(0, false);
  }
  return true;
}

bool Simulation::heldSoFar(const Clause& clause) const {
  const size_t count = samples_.empty() ? 0 : samples_[0].size();
  constexpr size_t block = 16;
  for (size_t first = 0; first < count; first += block) {
    const size_t size = std::min(block, count - first);
    std::array<Lanes, block> satisfied{};
    for (const Lit lit : clause) {
      const Lanes* values = &samples_[board_.circuit().leafIndex(lit.node())][first];
      for (size_t i = 0; i < size; ++i) satisfied[i] |= values[i] ^ spread(lit.negated());
    }
    if (std::count(satisfied.begin(), satisfied.end(), allLanes) != static_cast<ptrdiff_t>(size)) return false;
  }
  return true;
}

}  // namespace cohort
