#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A trace that is easier to read than `trace`, which meets the target in its last step: the shortest there is, with
/// free latches at 0 and inputs that start at 0 and change only where they must. It gets as far as the time allows.
Trace polishTrace(const Circuit& circuit, Lit target, Trace trace, double seconds, const Budget& whole);

}  // namespace cohort
