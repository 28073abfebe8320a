#include "core/insight/influence.hpp"

#include <algorithm>
#include <unordered_map>

namespace cohort {
namespace {

using Column = std::vector<Verdict>;  // per property; unknown where the variant lacks it

/// Marks the properties on which a column differs from those merged into `seen` before.
void merge(Column& seen, const Column& column, std::vector<bool>& differs) {
  for (size_t row = 0; row < column.size(); ++row) {
    if (!isSettled(column[row])) continue;
    if (isSettled(seen[row]) && seen[row] != column[row]) differs[row] = true;
    seen[row] = column[row];
  }
}

}  // namespace

Influence::Influence(const Project& project, const std::vector<Variant>& variants,
                     const std::vector<Outcome>& outcomes) {
  std::unordered_map<std::string_view, size_t> rows;
  std::vector<Column> columns(variants.size());
  for (size_t i = 0; i < variants.size(); ++i) {
    for (const PairResult& result : outcomes[i].results) {
      const size_t row = rows.try_emplace(result.property, rows.size()).first->second;
      columns[i].resize(rows.size(), Verdict::Unknown);
      columns[i][row] = result.verdict;
    }
  }
  const bool complete = std::all_of(outcomes.begin(), outcomes.end(),
                                    [](const Outcome& o) { return o.isSettled() && !o.results.empty(); });
  for (size_t p = 0; p < project.parameters.size(); ++p) {
    std::map<Variant, Column> lines;
    std::vector<bool> differs(rows.size());
    for (size_t i = 0; i < variants.size(); ++i) {
      Variant rest = variants[i];
      rest[p] = nullptr;
      merge(lines.try_emplace(std::move(rest), rows.size(), Verdict::Unknown).first->second, columns[i], differs);
    }
    for (const auto& [property, row] : rows)
      if (differs[row]) deciding[std::string(property)].push_back(project.parameters[p].name);
    if (complete && lines.size() < variants.size() && !std::count(differs.begin(), differs.end(), true))
      idle.push_back(project.parameters[p].name);
  }
}

}  // namespace cohort
