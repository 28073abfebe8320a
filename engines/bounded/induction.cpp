#include "engines/bounded/induction.hpp"

#include <algorithm>
#include <utility>

namespace cohort {
namespace {

/// Deeper proofs are rare, and each step costs the certifier another copy of the circuit.
constexpr size_t maxDepth = 200;

}  // namespace

Induction::Induction(Board& board, const LutNetwork& network)
    : board_(board), network_(network), runs_(network, FirstState::Any) {
  runs_.addAssumptions(0);
}

void Induction::importFacts() {
  const auto isKept = [&](Lit lit) { return network_.isKept(lit.node()); };
  for (Clause& clause : board_.newFacts(factsSeen_)) {
    if (!std::all_of(clause.begin(), clause.end(), isKept)) continue;
    for (size_t step = 0; step <= depth_; ++step) runs_.addClause(clause, step);
    facts_.push_back(std::move(clause));
  }
}

void Induction::deepen() {
  runs_.addAssumptions(++depth_);
  for (const Clause& clause : facts_) runs_.addClause(clause, depth_);
  group_ = board_.openTargets();
}

/// Shrinks the group or proves it. Returns false when the budget ran out first.
bool Induction::checkGroup(const Budget& budget) {
  std::vector<Lit> clearBefore;
  Clause reached;
  for (const size_t target : group_) {
    for (size_t step = 0; step < depth_; ++step) clearBefore.push_back(~runs_.at(board_.targets()[target], step));
    reached.push_back(runs_.at(board_.targets()[target], depth_));
  }
  reached.size() == 1 ? clearBefore.push_back(reached[0]) : runs_.solver().constrain(reached);
  const SatAnswer answer = runs_.solver().solve(clearBefore, budget);
  if (answer == SatAnswer::Satisfiable) {
    std::erase_if(group_, [&](size_t target) { return runs_.value(board_.targets()[target], depth_); });
  } else if (answer == SatAnswer::Unsatisfiable) {
    InvariantStage stage{.depth = static_cast<unsigned>(depth_)};
    for (const size_t target : group_) stage.clauses.push_back({~board_.targets()[target]});
    board_.postFacts(std::move(stage));
    for (const size_t target : std::exchange(group_, {})) board_.postProof(target, Origin::Solved);
  }
  return answer != SatAnswer::Undecided;
}

bool Induction::advance(const Budget& budget) {
  while (!budget.spent()) {
    importFacts();
    std::erase_if(group_, [&](size_t target) { return !board_.isOpen(target); });
    if (group_.empty()) {
      if (depth_ == maxDepth || runs_.isFull()) return false;
      deepen();
      continue;
    }
    const auto lacksBase = [&](size_t target) {
      const TargetResult result = board_.result(target);
      return result.status == Status::Reached || (result.status == Status::Open && result.depth < depth_);
    };
    if (std::any_of(group_.begin(), group_.end(), lacksBase) || !checkGroup(budget)) break;
  }
  return true;
}

}  // namespace cohort
