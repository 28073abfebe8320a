#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort::stimuli {

/// The first step in which a test meets a goal, with the assumptions met so far.
struct Hit {
  uint32_t goal;
  uint32_t step;
};
using Hits = std::vector<Hit>;

/// Per test, its hits on the circuit's properties. Runs 64 tests at a time.
std::vector<Hits> hitsOf(const Circuit& circuit, const std::vector<Trace>& tests, const Budget& budget);

/// Chooses few tests that together hit every goal that any does, from the preferred ones as far as they go. Leaves each
/// goal with one chosen test, so the others end up without hits.
void keepFewest(std::vector<Hits>& hits, const std::vector<bool>& preferred, size_t goals);

}  // namespace cohort::stimuli
