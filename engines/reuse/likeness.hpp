#pragma once
#include "core/circuit/hints.hpp"

namespace cohort {

/// For each latch, its name and three hashes that can find it again under another one, strongest first: the structure
/// of the logic behind it, its values under inputs seeded by their names, and its instance, bit and initial value.
std::vector<Hints::Leaf> describeLatches(const Circuit& circuit);

}  // namespace cohort
