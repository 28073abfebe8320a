#pragma once
#include "engines/sat/step_solver.hpp"

namespace cohort {

/// A set of states, and inputs with which every one of them meets the assumptions and some goal.
struct LiftedStep {
  Cube state;  // sorted
  Cube inputs;
};

/// Widens a model to a cube by following, from each goal down, one reason for every gate's value.
class Lifter {
 public:
  /// The cube ends at latches and at `stateGates`.
  explicit Lifter(const LutNetwork& network, std::span<const Lit> stateGates = {});

  /// The goals are true in the model.
  LiftedStep lift(PartialModel model, std::span<const Lit> goals);

 private:
  const LutNetwork& network_;
  std::vector<Lit> assumptions_;
  std::vector<uint8_t> isState_;
  std::vector<float> weight_;  // roughly how many latches it takes to explain a node
  std::vector<uint32_t> visitedIn_;
  std::vector<uint32_t> pending_;
  uint32_t round_ = 0;
};

}  // namespace cohort
