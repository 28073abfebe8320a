#pragma once
#include "engines/portfolio/solve.hpp"

namespace cohort {

/// Like `solve`, for some of the circuit's properties.
Findings solveProperties(const Circuit& circuit, const std::vector<size_t>& properties, const Seeds& seeds,
                         const SolveOptions& options, const Budget& budget);

}  // namespace cohort
