#pragma once
#include <map>
#include <optional>

#include "core/circuit/outcome.hpp"
#include "core/space/variants.hpp"

namespace cohort {

struct PropertyTally {
  std::string name;
  std::array<size_t, verdictNames.size()> verdicts{};
  size_t expectedFailures = 0;
  std::optional<size_t> firstSurprise;  // a variant in which it fails although it was not expected to

  [[nodiscard]] size_t count(Verdict verdict) const { return verdicts[static_cast<size_t>(verdict)]; }
};

/// A run's results, counted.
struct Tally {
  std::vector<PropertyTally> properties;  // in order of first appearance
  PropertyTally total;
  std::array<size_t, originNames.size()> origins{};   // of settled pairs
  std::map<std::string, std::vector<size_t>> errors;  // the variants with each message
  size_t expectedButHolding = 0;
  std::vector<size_t> withoutRuns;  // variants whose assumptions cannot be met even in the first step

  Tally(const Project& project, const std::vector<Variant>& variants, const std::vector<Outcome>& outcomes);
  [[nodiscard]] size_t pairs() const;
};

}  // namespace cohort
