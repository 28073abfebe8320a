// Assertions in real RTL are written to be k-inductive together. There the assertions are the invariant, and searching
// for it first would only ask the same hard questions twice, so the certifier takes them as they are.
#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

inline constexpr unsigned maxInductionDepth = 40;

struct InductiveTargets {
  std::vector<size_t> proved;  // positions among the targets
  Invariant invariant;         // given what was excluded
};

/// The targets that are unreachable by induction on each other, to a depth of at most `maxDepth`. Those in `excluded`
/// must be certified as unreachable on this circuit already. A target is not tried below its entry in `firstDepths`.
InductiveTargets certifyByInduction(const Circuit& circuit, std::span<const Lit> targets, std::span<const Lit> excluded,
                                    unsigned maxDepth, const Budget& budget,
                                    std::span<const unsigned> firstDepths = {});

}  // namespace cohort
