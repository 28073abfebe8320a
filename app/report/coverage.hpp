#pragma once
#include "app/report/document.hpp"

namespace cohort {

/// The rows of a matrix by the line that they are about.
struct LineSummary {
  Indices rows;
  Mark mark = Mark::Absent;  // the one that most needs attention
  std::string note;          // "1 covered, 1 unreachable"
};
using Coverage = std::map<std::string, std::map<unsigned, LineSummary>>;

/// A cover or goal counts as covered if one of the variants covers it; an assertion fails if one of them breaks it.
Coverage coverageOf(const Matrix& matrix, const Indices& variants);

Listing listingOf(const std::string& text, const std::map<unsigned, LineSummary>& lines);

}  // namespace cohort
