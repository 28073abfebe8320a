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

bool Shift::isRegression() const {
  const auto verdict = [](Mark mark) -> std::optional<Verdict> {
    if (mark == Mark::Absent) return std::nullopt;
    return mark == Mark::Expected ? Verdict::Fails
           : mark == Mark::NoRuns ? Verdict::Vacuous
                                  : static_cast<Verdict>(mark);
  };
  return Change{{}, {}, verdict(before), verdict(after)}.isRegression();
}

std::vector<Shift> compareMatrices(const Matrix& before, const Matrix& after, const Indices& variants) {
  std::vector<Shift> shifts;
  const auto compare = [&](const std::string& name, std::span<const Mark> then, std::span<const Mark> now) {
    std::map<std::pair<Mark, Mark>, Indices> moves;
    for (const uint32_t variant : variants)
      if (then[variant] != now[variant] && then[variant] != Mark::Pending && now[variant] != Mark::Pending)
        moves[{then[variant], now[variant]}].push_back(variant);
    for (auto& [move, members] : moves) shifts.push_back({name, move.first, move.second, std::move(members)});
  };
  size_t alike = 0;  // mostly all rows are in the same places
  for (; alike < std::min(before.rows.size(), after.rows.size()) && before.rows[alike].name == after.rows[alike].name;
       ++alike)
    compare(after.rows[alike].name, before.marksOf(alike), after.marksOf(alike));
  std::map<std::string_view, size_t> others;
  for (size_t row = alike; row < before.rows.size(); ++row) others.emplace(before.rows[row].name, row);
  for (size_t row = alike; row < after.rows.size(); ++row) {
    const auto match = others.extract(after.rows[row].name);
    compare(after.rows[row].name, match ? before.marksOf(match.mapped()) : before.blankRow(), after.marksOf(row));
  }
  for (const auto& [name, row] : others) compare(before.rows[row].name, before.marksOf(row), after.blankRow());
  std::stable_partition(shifts.begin(), shifts.end(), [](const Shift& shift) { return shift.isRegression(); });
  return shifts;
}

}  // namespace cohort
