// Sentences that the window, the reports and the command line share.
#pragma once
#include "app/runner/results.hpp"
#include "core/insight/comparison.hpp"
#include "core/insight/rules.hpp"

namespace cohort {

/// What has changed since the results were found; empty if nothing has.
std::string stalenessOf(const Results& results);

/// A line per alternative.
std::string linesOf(const Rule& rule);

/// How many of the variants meet the requirements, or which requirements conflict.
std::string verdictOnChoice(const Matrix& matrix, const Indices& requirements, const Indices& variants);

/// "12 verdicts changed, 4 of them for the worse."
std::string summaryOf(const std::vector<Shift>& shifts);

}  // namespace cohort
