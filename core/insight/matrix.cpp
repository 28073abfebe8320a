#include "core/insight/matrix.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/base/text.hpp"

namespace cohort {
namespace {

Mark markOf(const PairResult& result) {
  return result.verdict == Verdict::Vacuous && result.depth == 0 ? Mark::NoRuns : static_cast<Mark>(result.verdict);
}

}  // namespace

Indices firstIndices(size_t count) {
  Indices indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

Matrix::Matrix(const Project& project, const std::vector<Variant>& variants, const std::vector<Outcome>& outcomes,
               const std::vector<bool>& checked)
    : project(project), variants(variants), outcomes(outcomes), blank_(variants.size(), Mark::Absent) {
  for (size_t variant = 0; variant < variants.size(); ++variant) {
    if (outcomes[variant].results.empty() && !outcomes[variant].error.empty()) blank_[variant] = Mark::Error;
    if (!checked.empty() && !checked[variant]) blank_[variant] = Mark::Pending;
  }
  std::unordered_map<std::string_view, size_t> known;
  for (size_t variant = 0; variant < variants.size(); ++variant) {
    size_t row = 0;
    for (const PairResult& result : outcomes[variant].results) {
      // Variants mostly list their properties in the same order, which saves the look-up.
      if (row >= rows.size() || rows[row].name != result.property)
        row = known.try_emplace(result.property, rows.size()).first->second;
      if (row == rows.size()) {
        rows.push_back({result.property, result.isCover, outcomes[variant].positionOf(result.site, project.folder)});
        marks_.push_back(blank_);
      }
      marks_[row++][variant] = markOf(result);
      origins[static_cast<size_t>(result.origin)] += isSettled(result.verdict);
    }
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    markExpected(row);
    for (const Mark mark : marks_[row]) ++rows[row].counts[static_cast<size_t>(mark)];
  }
}

void Matrix::markExpected(size_t row) {
  for (const ExpectedFailure& rule : project.expectedFailures) {
    if (!matchesGlob(rule.properties, rows[row].name)) continue;
    for (size_t variant = 0; variant < variants.size(); ++variant)
      if (at(row, variant) == Mark::Fails && rule.when.holds(variants[variant])) marks_[row][variant] = Mark::Expected;
  }
}

const PairResult* Matrix::resultAt(size_t row, size_t variant) const {
  const std::vector<PairResult>& results = outcomes[variant].results;
  if (row < results.size() && results[row].property == rows[row].name) return &results[row];
  const auto found = std::find_if(results.begin(), results.end(),
                                  [&](const PairResult& result) { return result.property == rows[row].name; });
  return found == results.end() ? nullptr : &*found;
}

std::optional<uint32_t> Matrix::rowNamed(std::string_view name) const {
  const auto found = std::find_if(rows.begin(), rows.end(), [&](const Row& row) { return row.name == name; });
  return found == rows.end() ? std::nullopt : std::optional<uint32_t>(found - rows.begin());
}

std::string Matrix::label(size_t variant) const {
  std::string text;
  for (size_t p = 0; p < project.parameters.size(); ++p)
    text += (p ? ", " : "") + project.parameters[p].name + "=" + variants[variant][p]->shown();
  return text.empty() ? project.name : text;
}

}  // namespace cohort
