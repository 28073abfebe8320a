#pragma once
#include "core/program/monitor.hpp"
#include "engines/abstraction/workspace.hpp"

namespace cohort::cfa {

/// A way through a block: out by an exit and into a state of the goal automaton, or to a target.
struct Move {
  const Exit* exit = nullptr;
  uint32_t to = 0;  // the state; without an exit, the target
  Lit when;

  bool operator==(const Move&) const = default;
};

/// What a search is for: the goals of an automaton, or the failures of checks, which need only one state.
class Objective {
 public:
  /// `states` are the monitor's latches in the circuit that the targets belong to.
  Objective(std::shared_ptr<const Monitor> monitor, std::vector<Lit> states)
      : monitor_(std::move(monitor)), states_(std::move(states)) {}
  /// Those targets that are failures of the program's checks.
  Objective(const ProgramModel& model, std::span<const Lit> targets);

  [[nodiscard]] const Monitor* monitor() const { return monitor_.get(); }
  [[nodiscard]] const std::vector<Lit>& states() const { return states_; }
  [[nodiscard]] bool concerns(size_t target) const { return monitor_ || checks_[target] != none; }
  [[nodiscard]] bool mayBe(uint32_t state, Location location) const {
    return !monitor_ || monitor_->mayBe(state, location);
  }
  /// The check whose failure is the target, or `none`.
  [[nodiscard]] uint32_t checkOf(uint32_t target) const { return monitor_ ? none : checks_[target]; }

  const std::vector<Move>& moves(Workspace& workspace, uint32_t block, uint32_t state);

 private:
  std::shared_ptr<const Monitor> monitor_;
  std::vector<Lit> states_{trueLit};
  std::vector<uint32_t> checks_;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Move>> moves_;
};

}  // namespace cohort::cfa
