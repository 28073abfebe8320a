#include "core/insight/comparison.hpp"

#include <algorithm>
#include <map>

namespace cohort {

bool Change::isRegression() const {
  return before == Verdict::Holds || before == Verdict::Covered || after == Verdict::Fails || after == Verdict::Error;
}

std::vector<Change> compareRuns(const RunOutcomes& before, const RunOutcomes& after) {
  std::map<std::string_view, const Outcome*> earlier;
  for (const auto& [variant, outcome] : before) earlier[variant] = &outcome;
  std::vector<Change> changes;
  for (const auto& [variant, outcome] : after) {
    const auto old = earlier.find(variant);
    if (old == earlier.end()) continue;
    std::map<std::string, Change> pairs;
    const auto fill = [&](const Outcome& side, std::optional<Verdict> Change::*field) {
      if (!side.error.empty()) pairs[""].*field = Verdict::Error;
      for (const PairResult& result : side.results) pairs[result.property].*field = result.verdict;
    };
    fill(*old->second, &Change::before);
    fill(outcome, &Change::after);
    for (const auto& [property, change] : pairs)
      if (change.before != change.after && (property.empty() || !pairs.contains("")))
        changes.push_back({variant, property, change.before, change.after});
  }
  std::stable_sort(changes.begin(), changes.end(), [](const Change& a, const Change& b) {
    return std::tuple(!a.isRegression(), a.property) < std::tuple(!b.isRegression(), b.property);
  });
  return changes;
}

}  // namespace cohort
