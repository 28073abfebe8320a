#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"
#include "engines/common/cubes.hpp"

namespace cohort {

/// If some frame lies within the union of those before it: a stage that says the state is inside that union, or
/// outside it. Gives up on a frame after a fixed number of conflicts.
std::optional<InvariantStage> findClosedUnion(const Circuit& circuit, const std::vector<CubeList>& frames, bool inside,
                                              const Budget& budget);

}  // namespace cohort
