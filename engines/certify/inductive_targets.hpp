// Assertions in real RTL are written to be k-inductive together. There the assertions are the invariant, and searching
// for it first would only ask the same hard questions twice, so the certifier takes them as they are.
#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

struct InductiveTargets {
  std::vector<size_t> proved;  // positions among the targets
  Invariant invariant;         // given what was excluded
};

struct InductionLimits {
  double seconds;  // each target that is proved earns a little more
  unsigned maxDepth = 40;
  std::vector<unsigned> firstDepths;  // per target, if it is known not to be worth trying a lesser one
};

/// The targets that are unreachable by induction on each other. Those in `excluded` must be certified as unreachable on
/// this circuit already.
InductiveTargets certifyByInduction(const Circuit& circuit, std::span<const Lit> targets, std::span<const Lit> excluded,
                                    const InductionLimits& limits, const Budget& budget);

}  // namespace cohort
