// The last word on every verdict. It checks evidence on the circuit as the front end made it, with CaDiCaL and the
// plain simulator, and throws InternalError if the evidence does not hold.
#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A target is true in a step of a trace, and the assumptions hold up to and including that step.
struct ReachClaim {
  Lit target;
  size_t step;
};

void certifyTrace(const Circuit& circuit, const Trace& trace, std::span<const ReachClaim> claims);

/// The invariant holds, and no target can be true under it.
void certifyUnreachable(const Circuit& circuit, const Invariant& invariant, std::span<const Lit> targets,
                        const Budget& budget);

/// No run meets the assumptions for `length` steps.
void certifyDeadEnd(const Circuit& circuit, size_t length, const Budget& budget);

}  // namespace cohort
