#pragma once
#include <optional>

#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

/// A number of steps that no run meeting the assumptions lasts for. Looked for only when random runs all get stuck
/// within their first 10,000 steps, so finding none proves nothing.
std::optional<size_t> findDeadEnd(const Circuit& circuit, const Budget& budget);

/// Assumptions that are enough to end every run within `length` steps; none can be spared unless time ran out.
std::vector<size_t> blameForDeadEnd(const Circuit& circuit, size_t length, const Budget& budget);

}  // namespace cohort
