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
  std::map<std::string_view, std::array<std::span<const Mark>, 2>> rows;
  for (const bool later : {false, true}) {
    const Matrix& matrix = later ? after : before;
    for (size_t row = 0; row < matrix.rows.size(); ++row)
      rows.try_emplace(matrix.rows[row].name, std::array{before.blankRow(), after.blankRow()}).first->second[later] =
          matrix.marksOf(row);
  }
  std::vector<Shift> shifts;
  for (const auto& [name, marks] : rows) {
    std::map<std::pair<Mark, Mark>, Indices> moves;
    for (const uint32_t variant : variants)
      if (const Mark from = marks[0][variant], to = marks[1][variant];
          from != to && from != Mark::Pending && to != Mark::Pending)
        moves[{from, to}].push_back(variant);
    for (auto& [move, members] : moves)
      shifts.push_back({std::string(name), move.first, move.second, std::move(members)});
  }
  std::stable_partition(shifts.begin(), shifts.end(), [](const Shift& shift) { return shift.isRegression(); });
  return shifts;
}

}  // namespace cohort
