// Duplicates. A property's key covers its cone of influence in full: logic, initial values, its kind and guard, and all
// assumptions with their cones. Inputs and latches are numbered by first visit, so names play no part and distinct
// free values never merge. Properties that depend on the same latches share one walk over them.
#pragma once
#include "core/base/hash.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

struct Cone {
  Key key;
  std::vector<uint64_t> latches;  // a bit per latch that the property depends on, the assumptions' aside
};

/// One per property.
std::vector<Cone> computeCones(const Circuit& circuit);

/// Splits properties into groups with similar cones, by the Jaccard similarity of their latches. Within a group
/// they share frames; between groups that would only be a burden.
std::vector<std::vector<size_t>> groupByCone(const std::vector<Cone>& cones, const std::vector<size_t>& properties);

}  // namespace cohort
