// Decides whether an abstract path has a concrete run, and if it has none, finds the conditions that exclude it.
//
// It works back from the target, one block at a time. A concrete state that leads on is widened to the conditions that
// its path through the block puts on it (a weakest precondition, with the inputs fixed). If the block before cannot
// produce them, a core of them is excluded there. What is excluded along the path amounts to a sequence of
// interpolants, made of the program's own comparisons.
#pragma once
#include "core/circuit/evidence.hpp"
#include "engines/abstraction/domain.hpp"

namespace cohort::cfa {

class PathCheck {
 public:
  struct Step {
    Region region;
    Move move;
  };

  /// The first region holds the initial state alone; the last move goes to a target.
  PathCheck(Workspace& workspace, std::span<const Step> path, uint32_t check);

  /// Goes on until it knows. May throw Interrupted, and be called again.
  bool isFeasible(const Budget& budget);

  /// Of a feasible path: per step, the inputs that are true.
  [[nodiscard]] std::vector<std::vector<uint32_t>> inputs() const;
  /// Of an infeasible one: the conditions, and the first step whose region holds too much.
  [[nodiscard]] const std::vector<Term>& conditions() const { return conditions_; }
  [[nodiscard]] size_t pivot() const { return pivot_; }

 private:
  struct Stage : Step {
    Lit excluded = falseLit;
    std::vector<Term> leadsOn;  // conditions under which `inputs` take a state to the target
    Cube inputs;
  };
  void widen(Stage& stage, const std::vector<Term>& wanted, const Cube& goal, const Budget& budget);
  void exclude(Cube query, const Budget& budget);

  Workspace& workspace_;
  std::vector<Stage> stages_;
  uint32_t check_;
  size_t at_;
  size_t pivot_;
  std::vector<Term> conditions_;
};

}  // namespace cohort::cfa
