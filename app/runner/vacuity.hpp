// Why an assertion may hold and still say nothing. Each reason is certified; where the search for one runs out of
// time, the assertion stays `holds`.
#pragma once
#include "core/circuit/outcome.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort {

/// If the assumptions end every run, marks all that holds as vacuous and says which assumptions are to blame.
std::optional<DeadEnd> markDeadEnd(const Circuit& circuit, std::vector<PairResult>& results, const Budget& budget);

/// Marks those of `members` that hold because their guard is never true, or because no endless run is fair.
/// Returns the traces and lemmas that it took.
Seeds markUnexercised(const Circuit& circuit, std::vector<PairResult>& results, const std::vector<size_t>& members,
                      const Seeds& seeds, SolveOptions options, bool triesInduction, const Budget& budget);

}  // namespace cohort
