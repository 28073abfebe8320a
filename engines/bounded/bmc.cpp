#include "engines/bounded/bmc.hpp"

namespace cohort {

Bmc::Bmc(Board& board, const LutNetwork& network) : board_(board), runs_(network, FirstState::Initial) {
  runs_.addAssumptions(0);
}

bool Bmc::advance(const Budget& budget) {
  Cadical& solver = runs_.solver();
  while (!budget.spent()) {
    const std::vector<size_t> open = board_.openTargets();
    Clause reached;
    for (const size_t target : open)
      if (board_.result(target).depth <= step_) reached.push_back(runs_.at(board_.targets()[target], step_));
    std::erase(reached, falseLit);
    if (!reached.empty()) {
      if (reached.size() > 1) solver.constrain(reached);
      const SatAnswer answer = solver.solve(std::span(reached).first(reached.size() == 1), budget);
      if (answer == SatAnswer::Undecided) return true;
      if (answer == SatAnswer::Satisfiable) {
        board_.postTrace(runs_.trace(step_ + 1), Origin::Solved);
        if (board_.openTargets() == open) throw InternalError("BMC found a trace that misses its target");
        continue;
      }
    }
    for (const size_t target : open) {
      runs_.addClause({~board_.targets()[target]}, step_);
      board_.postDepth(target, step_ + 1);
    }
    if (runs_.isFull()) return false;
    runs_.addAssumptions(++step_);
  }
  return true;
}

}  // namespace cohort
