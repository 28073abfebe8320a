#pragma once
#include <optional>

#include "core/insight/matrix.hpp"

namespace cohort {

using RunOutcomes = std::vector<std::pair<std::string, Outcome>>;

struct Change {
  std::string variant;
  std::string property;  // empty when the whole variant has an error on one side
  std::optional<Verdict> before;
  std::optional<Verdict> after;

  [[nodiscard]] bool isRegression() const;
};

/// The verdicts that differ, in the variants that both runs have. Regressions come first.
std::vector<Change> compareRuns(const RunOutcomes& before, const RunOutcomes& after);

/// The variants in which one property went the same way.
struct Shift {
  std::string property;
  Mark before;
  Mark after;
  Indices variants;

  [[nodiscard]] bool isRegression() const;
};

/// For two matrices of one space, leaving out what either has not checked. Regressions come first.
std::vector<Shift> compareMatrices(const Matrix& before, const Matrix& after, const Indices& variants);

}  // namespace cohort
