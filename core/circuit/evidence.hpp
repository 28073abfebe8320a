// What the certifier checks before a verdict counts.
#pragma once
#include <optional>

#include "core/circuit/aig.hpp"

namespace cohort {

/// A run of a circuit.
struct Trace {
  std::vector<bool> initial;             // per latch; only those without an initial value are read
  std::vector<std::vector<bool>> steps;  // per step, per input
  std::optional<uint32_t> loop;          // of a lasso: the step that follows the last one, for ever
};

/// Clauses that are true in every step of every run that has met the assumptions so far.
/// They are `depth`-inductive, given the stages before this one.
struct InvariantStage {
  std::vector<Clause> clauses;  // over any nodes of the circuit, and over `gates`
  unsigned depth = 1;
  std::vector<Gate> gates;  // extra logic, numbered on from the circuit's last node
};

using Invariant = std::vector<InvariantStage>;

}  // namespace cohort
