// Formats with an entry for each pair.
#pragma once
#include "app/runner/results.hpp"

namespace cohort {

/// RFC 4180. Text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string resultsAsCsv(const Results& results);

/// A suite per property and a case per pair. What is unknown, stale or not checked is an error, and so never passes.
std::string resultsAsJunit(const Results& results);

}  // namespace cohort
