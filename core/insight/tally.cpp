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

std::vector<std::string> idleParameters(const Project& project, const std::vector<Variant>& variants,
                                        const std::vector<Outcome>& outcomes) {
  std::vector<uint64_t> columns;
  for (const Outcome& outcome : outcomes) {
    if (!outcome.isSettled() || outcome.results.empty()) return {};
    columns.push_back(0);
    for (const PairResult& result : outcome.results)
      columns.back() += mix(hash64(result.property), static_cast<uint64_t>(result.verdict));
  }
  std::vector<std::string> idle;
  for (size_t p = 0; p < project.parameters.size(); ++p) {
    std::map<Variant, uint64_t> others;
    bool matters = false;
    for (size_t i = 0; i < variants.size() && !matters; ++i) {
      Variant rest = variants[i];
      rest[p] = nullptr;
      matters = others.try_emplace(std::move(rest), columns[i]).first->second != columns[i];
    }
    if (!matters && others.size() < variants.size()) idle.push_back(project.parameters[p].name);
  }
  return idle;
}

}  // namespace cohort
