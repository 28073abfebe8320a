#include "core/insight/tally.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/base/text.hpp"

namespace cohort {

Tally::Tally(const Project& project, const std::vector<Variant>& variants, const std::vector<Outcome>& outcomes) {
  std::unordered_map<std::string_view, size_t> rows;
  for (size_t variant = 0; variant < outcomes.size(); ++variant) {
    if (!outcomes[variant].error.empty()) errors[outcomes[variant].error].push_back(variant);
    if (const auto& end = outcomes[variant].deadEnd; end && end->steps == 0) withoutRuns.push_back(variant);
    for (const PairResult& result : outcomes[variant].results) {
      const auto [row, isNew] = rows.try_emplace(result.property, properties.size());
      if (isNew) properties.push_back({result.property});
      const bool expected = std::any_of(
          project.expectedFailures.begin(), project.expectedFailures.end(), [&](const ExpectedFailure& rule) {
            return matchesGlob(rule.properties, result.property) && rule.when.holds(variants[variant]);
          });
      for (PropertyTally* tally : {&properties[row->second], &total}) {
        ++tally->verdicts[static_cast<size_t>(result.verdict)];
        tally->expectedFailures += result.verdict == Verdict::Fails && expected;
        if (result.verdict == Verdict::Fails && !expected && !tally->firstSurprise) tally->firstSurprise = variant;
      }
      origins[static_cast<size_t>(result.origin)] += isSettled(result.verdict);
      expectedButHolding += expected && result.verdict == Verdict::Holds;
      if (result.verdict == Verdict::Vacuous && result.depth == 0 &&
          (withoutRuns.empty() || withoutRuns.back() != variant))
        withoutRuns.push_back(variant);
    }
  }
}

size_t Tally::pairs() const { return std::accumulate(total.verdicts.begin(), total.verdicts.end(), size_t{0}); }

}  // namespace cohort
