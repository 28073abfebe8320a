#include "engines/abstraction/objective.hpp"

namespace cohort::cfa {

Objective::Objective(const ProgramModel& model, std::span<const Lit> targets) {
  for (const Lit target : targets) {
    const auto found = std::find(model.failures.begin(), model.failures.end(), target);
    checks_.push_back(found == model.failures.end() ? none : static_cast<uint32_t>(found - model.failures.begin()));
  }
}

const std::vector<Move>& Objective::moves(Workspace& workspace, uint32_t block, uint32_t state) {
  const auto [entry, isNew] = moves_.try_emplace({block, state});
  std::vector<Move>& moves = entry->second;
  if (!isNew) return moves;
  const BlockLogic& logic = workspace.model.blocks[block];
  Aig& graph = workspace.graph;
  Monitor::Activity after{{state, trueLit}};
  if (monitor_) after = monitor_->across(workspace.model, logic, std::move(after), graph);
  for (uint32_t target = 0; target < checks_.size(); ++target) {
    Lit fails = falseLit;
    for (const auto& [check, when] : logic.failures)
      if (check == checks_[target]) fails = graph.makeOr(fails, when);
    moves.push_back({nullptr, target, fails});
  }
  for (const auto& [to, when] : after) {
    if (to >= states_.size()) moves.push_back({nullptr, static_cast<uint32_t>(to - states_.size()), when});
    for (const Exit& exit : logic.exits)
      if (to < states_.size() && mayBe(to, workspace.model.blocks[exit.block].head))
        moves.push_back({&exit, to, graph.makeAnd(exit.when, when)});
  }
  std::erase_if(moves, [](const Move& move) { return move.when == falseLit; });
  return moves;
}

}  // namespace cohort::cfa
