#include "core/insight/choice.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"
#include "core/insight/set_cover.hpp"

namespace cohort {
namespace {

constexpr std::array<std::pair<const char*, uint32_t CircuitSize::*>, 3> builtInCosts{
    {{"registers", &CircuitSize::registers}, {"gates", &CircuitSize::gates}, {"depth", &CircuitSize::depth}}};

}  // namespace

Indices defaultRequirements(const Matrix& matrix) {
  Indices rows = firstIndices(matrix.rows.size());
  if (std::any_of(matrix.rows.begin(), matrix.rows.end(), [](const Matrix::Row& row) { return !row.isCover; }))
    std::erase_if(rows, [&](uint32_t row) { return matrix.rows[row].isCover; });
  return rows;
}

Indices countMet(const Matrix& matrix, const Indices& requirements) {
  Indices met(matrix.variants.size());
  for (const uint32_t row : requirements)
    for (size_t variant = 0; variant < met.size(); ++variant) met[variant] += matrix.meets(row, variant);
  return met;
}

Indices variantsMeeting(const Matrix& matrix, const Indices& requirements, const Indices& variants) {
  Indices meeting = variants;
  std::erase_if(meeting, [&](uint32_t variant) { return matrix.outcomes[variant].results.empty(); });
  for (const uint32_t row : requirements)
    std::erase_if(meeting, [&](uint32_t variant) { return !matrix.meets(row, variant); });
  return meeting;
}

Indices smallestConflict(const Matrix& matrix, const Indices& requirements, const Indices& variants) {
  std::vector<Indices> missedBy(requirements.size());
  for (size_t i = 0; i < requirements.size(); ++i)
    for (uint32_t at = 0; at < variants.size(); ++at)
      if (!matrix.meets(requirements[i], variants[at]) && !isOpen(matrix.at(requirements[i], variants[at])))
        missedBy[i].push_back(at);
  Indices conflict = cheapestCover(variants.size(), missedBy, std::vector<size_t>(requirements.size(), 1));
  for (uint32_t& member : conflict) member = requirements[member];
  return conflict;
}

Indices nearestPassing(const Matrix& matrix, size_t row, size_t variant, size_t count) {
  const auto registers = [&](size_t of) { return int64_t{matrix.outcomes[of].size.value_or(CircuitSize{}).registers}; };
  // How many parameters differ, by how many steps, and by how many registers.
  std::vector<std::tuple<size_t, size_t, int64_t, uint32_t>> ranked;
  for (uint32_t other = 0; other < matrix.variants.size(); ++other) {
    if (matrix.at(row, other) != Mark::Holds && matrix.at(row, other) != Mark::Covered) continue;
    auto& [differing, steps, growth, index] =
        ranked.emplace_back(0, 0, std::abs(registers(other) - registers(variant)), other);
    for (size_t p = 0; p < matrix.project.parameters.size(); ++p) {
      const size_t apart = std::abs(int64_t{matrix.choice(other, p)} - matrix.choice(variant, p));
      differing += apart > 0;
      steps += apart;
    }
  }
  count = std::min(count, ranked.size());
  std::partial_sort(ranked.begin(), ranked.begin() + static_cast<ptrdiff_t>(count), ranked.end());
  Indices nearest;
  for (size_t i = 0; i < count && std::get<0>(ranked[i]) == std::get<0>(ranked[0]); ++i)
    nearest.push_back(std::get<3>(ranked[i]));
  return nearest;
}

std::string differenceOf(const Matrix& matrix, size_t from, size_t to) {
  std::vector<std::string> changes;
  for (size_t p = 0; p < matrix.project.parameters.size(); ++p)
    if (matrix.variants[from][p] != matrix.variants[to][p])
      changes.push_back(matrix.project.parameters[p].name + "=" + matrix.variants[to][p]->shown());
  return join(changes, ", ");
}

std::vector<std::string> costNames(const Project& project) {
  std::vector<std::string> names;
  names.reserve(builtInCosts.size() + project.costs.size());
  for (const auto& [name, field] : builtInCosts) names.emplace_back(name);
  for (const Cost& cost : project.costs) names.push_back(cost.name);
  return names;
}

size_t defaultCost(const Project& project) { return project.costs.empty() ? 1 : builtInCosts.size(); }

std::optional<int64_t> costOf(const Matrix& matrix, size_t measure, size_t variant) {
  const Outcome& outcome = matrix.outcomes[variant];
  if (outcome.results.empty()) return std::nullopt;
  if (measure >= builtInCosts.size())
    return matrix.project.costs[measure - builtInCosts.size()].amount.amount(matrix.variants[variant]);
  if (!outcome.size) return std::nullopt;
  return *outcome.size.*builtInCosts[measure].second;
}

std::vector<TradeOff> tradeOffs(const Matrix& matrix, const Indices& met, const Indices& variants, size_t measure) {
  std::vector<std::tuple<int64_t, int64_t, uint32_t>> ranked;
  for (const uint32_t variant : variants)
    if (const auto cost = costOf(matrix, measure, variant)) ranked.emplace_back(*cost, -int64_t{met[variant]}, variant);
  std::sort(ranked.begin(), ranked.end());
  std::vector<TradeOff> points;
  int64_t most = -1;
  for (const auto& [cost, lack, variant] : ranked) {
    if (points.empty() || points.back().cost != cost || points.back().met != met[variant])
      points.push_back({cost, met[variant], {}, met[variant] > most});
    points.back().variants.push_back(variant);
    most = std::max<int64_t>(most, met[variant]);
  }
  return points;
}

}  // namespace cohort
