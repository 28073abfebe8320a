// Sentences that the window, the reports and the command line share.
#pragma once
#include "app/runner/results.hpp"
#include "app/runner/run.hpp"
#include "core/insight/comparison.hpp"
#include "core/insight/rules.hpp"

namespace cohort {

/// What has changed since the results were found; empty if nothing has.
std::string stalenessOf(const Results& results);

/// The first dozen, and how many more there are.
std::string namesOf(const Matrix& matrix, const Indices& rows, std::string_view separator);

/// A line per alternative.
std::string linesOf(const Rule& rule);

/// Breaks lines that are longer than this between their conditions, and indents the rest.
std::string wrapped(std::string_view lines, size_t columns);

/// How many of the variants meet the requirements, or which requirements conflict.
std::string verdictOnChoice(const Matrix& matrix, const Indices& requirements, const Indices& variants);

/// "12 verdicts changed, 4 for the worse. Edited: fifo.sv."
std::string summaryOf(const std::vector<Shift>& shifts, const Results& before, const Results& after);

/// "120 of 1,620 variants, about 9 s left".
std::string progressText(const Progress& progress, double elapsed);

}  // namespace cohort
