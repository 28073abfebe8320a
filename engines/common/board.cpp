#include "engines/common/board.hpp"

#include <algorithm>
#include <numeric>

namespace cohort {

Board::Board(const Circuit& circuit, std::vector<Lit> targets)
    : circuit_(circuit),
      targets_(std::move(targets)),
      results_(targets_.size()),
      weaker_(targets_.size()),
      order_(targets_.size()),
      open_(targets_.size()),
      finished_(targets_.empty()),
      simulator_(circuit) {
  std::iota(order_.begin(), order_.end(), 0);
}

void Board::setImplications(std::vector<std::vector<size_t>> weaker) {
  weaker_ = std::move(weaker);
  std::stable_sort(order_.begin(), order_.end(),
                   [&](size_t a, size_t b) { return weaker_[a].size() > weaker_[b].size(); });
}

TargetResult Board::result(size_t target) const {
  const std::scoped_lock lock(mutex_);
  return results_[target];
}

std::vector<size_t> Board::openTargets() const {
  const std::scoped_lock lock(mutex_);
  std::vector<size_t> open;
  for (const size_t target : order_)
    if (results_[target].status == Status::Open) open.push_back(target);
  return open;
}

void Board::settle(size_t target, TargetResult result) {
  results_[target] = result;
  if (--open_ == 0) finished_ = true;
}

bool Board::postTrace(Trace trace, Origin origin) {
  const std::scoped_lock lock(mutex_);
  size_t useful = 0;
  for (uint32_t step = 0; step < trace.steps.size(); ++step) {
    simulator_.play(trace, step);
    if (!simulator_.assumptionsHold()) break;
    for (size_t target = 0; target < targets_.size(); ++target) {
      if (!simulator_(targets_[target]) || results_[target].status == Status::Reached) continue;
      if (results_[target].status == Status::Unreachable) throw InternalError("two engines disagree");
      settle(target, {Status::Reached, origin, step, static_cast<uint32_t>(traces_.size())});
      useful = step + 1;
      const auto cameFirst = [&](size_t other) {
        return simulator_(targets_[other]) && (results_[other].origin != Origin::Implied);
      };
      if (std::any_of(weaker_[target].begin(), weaker_[target].end(), cameFirst))
        results_[target].origin = Origin::Implied;
    }
  }
  trace.steps.resize(useful);
  if (useful) traces_.push_back(std::move(trace));
  return useful;
}

size_t Board::postFacts(InvariantStage stage) {
  const std::scoped_lock lock(mutex_);
  facts_.push_back(std::move(stage));
  return facts_.size();
}

void Board::postProof(size_t target, Origin origin) {
  const std::scoped_lock lock(mutex_);
  if (results_[target].status == Status::Reached) throw InternalError("two engines disagree");
  if (results_[target].status == Status::Open) settle(target, {Status::Unreachable, origin});
  for (const size_t other : weaker_[target])
    if (results_[other].status == Status::Open) settle(other, {Status::Unreachable, Origin::Implied});
}

void Board::postDepth(size_t target, size_t clearSteps) {
  const std::scoped_lock lock(mutex_);
  TargetResult& result = results_[target];
  if (result.status == Status::Open) result.depth = std::max(result.depth, static_cast<uint32_t>(clearSteps));
}

std::vector<Clause> Board::newFacts(size_t& seen) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Clause> clauses;
  for (; seen < facts_.size(); ++seen)
    if (facts_[seen].gates.empty())
      clauses.insert(clauses.end(), facts_[seen].clauses.begin(), facts_[seen].clauses.end());
  return clauses;
}

}  // namespace cohort
