#pragma once
#include <optional>

#include "core/circuit/outcome.hpp"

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

}  // namespace cohort
