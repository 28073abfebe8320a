// Duplicates. A property's key covers its cone of influence in full: logic, initial values, its kind and guard, and all
// assumptions and fairness with their cones. Inputs and latches are numbered by first visit, so names play no part and
// distinct free values never merge. Properties that depend on the same latches share one walk over them.
#pragma once
#include "core/base/hash.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

using LatchSet = std::vector<uint64_t>;  // a bit per latch

struct Cone {
  Key key;
  LatchSet latches;  // those that the property depends on, the assumptions' aside
};

/// One per property.
std::vector<Cone> computeCones(const Circuit& circuit);

}  // namespace cohort
