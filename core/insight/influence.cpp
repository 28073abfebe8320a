#include "core/insight/influence.hpp"

#include <algorithm>
#include <unordered_set>

namespace cohort {
namespace {

/// Per variant, the first one that differs from it in this parameter alone.
Indices linesAlong(const Matrix& matrix, size_t parameter) {
  const size_t width = matrix.project.parameters.size();
  const auto hash = [&](uint32_t variant) {
    uint64_t sum = 0;
    for (size_t p = 0; p < width; ++p) sum = sum * 1000003 + (p == parameter ? 0 : matrix.choice(variant, p));
    return sum;
  };
  const auto same = [&](uint32_t a, uint32_t b) {
    for (size_t p = 0; p < width; ++p)
      if (p != parameter && matrix.variants[a][p] != matrix.variants[b][p]) return false;
    return true;
  };
  std::unordered_set<uint32_t, decltype(hash), decltype(same)> firsts(matrix.variants.size(), hash, same);
  Indices lines = firstIndices(matrix.variants.size());
  for (uint32_t& variant : lines) variant = *firsts.insert(variant).first;
  return lines;
}

/// Whether a property exists counts as well as its verdict.
bool differsOnALine(std::span<const Mark> marks, const Indices& lines) {
  std::vector<Mark> seen(marks.size(), Mark::Pending);
  for (size_t variant = 0; variant < marks.size(); ++variant) {
    const Mark mark = isFailure(marks[variant]) ? Mark::Fails : marks[variant];
    if (isOpen(mark)) continue;
    Mark& other = seen[lines[variant]];
    if (other != Mark::Pending && other != mark) return true;
    other = mark;
  }
  return false;
}

}  // namespace

Influence::Influence(const Matrix& matrix) {
  const bool complete = std::all_of(matrix.outcomes.begin(), matrix.outcomes.end(),
                                    [](const Outcome& o) { return o.isSettled() && !o.results.empty(); });
  for (size_t p = 0; p < matrix.project.parameters.size(); ++p) {
    const Indices lines = linesAlong(matrix, p);
    bool matters = false;
    for (size_t row = 0; row < matrix.rows.size(); ++row) {
      const MarkCounts& counts = matrix.rows[row].counts;
      if (std::count(counts.begin(), counts.end(), lines.size()) || !differsOnALine(matrix.marksOf(row), lines))
        continue;
      const auto kinds = std::count_if(counts.begin(), counts.end() - 1, [](size_t count) { return count > 0; });
      if (kinds > 1) deciding[matrix.rows[row].name].push_back(matrix.project.parameters[p].name);
      matters = true;
    }
    if (complete && !matters && lines != firstIndices(lines.size())) idle.push_back(matrix.project.parameters[p].name);
  }
}

}  // namespace cohort
