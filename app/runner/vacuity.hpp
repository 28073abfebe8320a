#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"
#include "core/circuit/outcome.hpp"

namespace cohort {

/// An assertion that holds only because the assumptions end every run is vacuous.
void markVacuous(const Circuit& circuit, std::vector<PairResult>& results, const Budget& budget);

}  // namespace cohort
