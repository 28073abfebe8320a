#include "core/insight/slices.hpp"

#include <algorithm>
#include <unordered_map>

namespace cohort {
namespace {

void add(Share& share, Standing standing) {
  ++share.variants;
  share.passing += standing == Standing::Passes;
  share.open += standing == Standing::Open;
}

/// Classes of items, split again and again by small labels.
class Partition {
 public:
  explicit Partition(size_t items) : classes_(items) {}

  template <typename Label>
  void split(size_t labels, Label labelOf) {
    if (count_ >= classes_.size()) return;
    renamed_.assign(count_ * labels, UINT32_MAX);
    count_ = 0;
    for (size_t item = 0; item < classes_.size(); ++item) {
      uint32_t& name = renamed_[classes_[item] * labels + labelOf(item)];
      if (name == UINT32_MAX) name = count_++;
      classes_[item] = name;
    }
  }
  [[nodiscard]] std::vector<Indices> groups(const Indices& items) const {
    std::vector<Indices> all(items.empty() ? 0 : count_);
    for (size_t i = 0; i < items.size(); ++i) all[classes_[i]].push_back(items[i]);
    return all;
  }

 private:
  Indices classes_;
  Indices renamed_;
  size_t count_ = 1;
};

std::vector<Indices> singles(const Indices& items) {
  std::vector<Indices> all;
  all.reserve(items.size());
  for (const uint32_t item : items) all.push_back({item});
  return all;
}

/// Orders groups by a number that their first members have.
template <typename Rank>
void sortGroups(std::vector<Indices>& groups, Rank rankOf) {
  std::vector<std::pair<uint64_t, size_t>> ranks;
  ranks.reserve(groups.size());
  for (size_t i = 0; i < groups.size(); ++i) ranks.emplace_back(rankOf(groups[i][0]), i);
  std::sort(ranks.begin(), ranks.end());
  std::vector<Indices> sorted;
  sorted.reserve(groups.size());
  for (const auto& [rank, index] : ranks) sorted.push_back(std::move(groups[index]));
  groups = std::move(sorted);
}

std::vector<Indices> foldVariants(const Matrix& matrix, const Indices& rows, const Indices& variants,
                                  const FoldOptions& options, const std::vector<bool>& stale) {
  Partition partition(variants.size());
  if (options.groupBy)
    partition.split(matrix.project.parameters[*options.groupBy].values.size(),
                    [&, p = *options.groupBy](size_t i) { return matrix.choice(variants[i], p); });
  if (!stale.empty()) partition.split(2, [&](size_t i) { return stale[variants[i]]; });
  Indices trouble(matrix.variants.size());
  for (const uint32_t row : rows) {
    const std::span<const Mark> marks = matrix.marksOf(row);
    partition.split(markNames.size(), [&](size_t i) { return static_cast<size_t>(marks[variants[i]]); });
    for (const uint32_t variant : variants)
      trouble[variant] += isFailure(marks[variant]) || isOpen(marks[variant]) || marks[variant] == Mark::NoRuns;
  }
  std::vector<Indices> columns = partition.groups(variants);
  sortGroups(columns, [&](uint32_t variant) { return trouble[variant]; });
  return columns;
}

std::vector<Indices> foldProperties(const Matrix& matrix, const Indices& rows, const std::vector<Indices>& columns,
                                    const std::set<std::string>& unfolded) {
  Indices shown;
  shown.reserve(columns.size());
  for (const Indices& column : columns) shown.push_back(column[0]);
  std::unordered_map<std::string, size_t> places;
  std::vector<Indices> folds;
  for (const uint32_t row : rows) {
    std::string pattern(shown.size(), 0);
    for (size_t i = 0; i < shown.size(); ++i) pattern[i] = static_cast<char>(matrix.at(row, shown[i]));
    const size_t place = places.try_emplace(std::move(pattern), folds.size()).first->second;
    if (place == folds.size()) folds.emplace_back();
    folds[place].push_back(row);
  }
  sortGroups(folds, [&](uint32_t row) {
    const auto any = [&](auto test) {
      return std::any_of(shown.begin(), shown.end(), [&](uint32_t variant) { return test(matrix.at(row, variant)); });
    };
    return matrix.rows[row].isCover ? 2 : any(isFailure) ? 0 : 1;
  });
  std::vector<Indices> lines;
  for (Indices& members : folds) {
    if (!unfolded.contains(matrix.rows[members[0]].name)) {
      lines.push_back(std::move(members));
    } else {
      for (const uint32_t row : members) lines.push_back({row});
    }
  }
  return lines;
}

}  // namespace

std::vector<Standing> standingsOf(const Matrix& matrix, const Indices& requirements) {
  std::vector<Standing> standings(matrix.variants.size(), Standing::Passes);
  for (size_t variant = 0; variant < standings.size(); ++variant)
    if (matrix.outcomes[variant].results.empty()) standings[variant] = Standing::Open;
  for (const uint32_t row : requirements)
    for (size_t variant = 0; variant < standings.size(); ++variant)
      if (standings[variant] != Standing::Fails && !matrix.meets(row, variant))
        standings[variant] = isOpen(matrix.at(row, variant)) ? Standing::Open : Standing::Fails;
  return standings;
}

Filtered applyFilter(const Matrix& matrix, const ValueFilter& filter, const std::vector<Standing>& standings) {
  const size_t width = matrix.project.parameters.size();
  Filtered filtered;
  for (const Parameter& parameter : matrix.project.parameters) filtered.shares.emplace_back(parameter.values.size());
  for (uint32_t variant = 0; variant < matrix.variants.size(); ++variant) {
    size_t misses = 0;
    size_t missed = 0;
    for (size_t p = 0; p < filter.size() && misses < 2; ++p) {
      if (filter[p].empty() || filter[p].contains(matrix.choice(variant, p))) continue;
      ++misses;
      missed = p;
    }
    if (misses == 1) add(filtered.shares[missed][matrix.choice(variant, missed)], standings[variant]);
    if (misses) continue;
    filtered.variants.push_back(variant);
    add(filtered.total, standings[variant]);
    for (size_t p = 0; p < width; ++p) add(filtered.shares[p][matrix.choice(variant, p)], standings[variant]);
  }
  return filtered;
}

std::vector<std::vector<Share>> crossCount(const Matrix& matrix, const Indices& variants,
                                           const std::vector<Standing>& standings, size_t down, size_t across) {
  const std::vector<Parameter>& parameters = matrix.project.parameters;
  std::vector<std::vector<Share>> shares(parameters[down].values.size(),
                                         std::vector<Share>(parameters[across].values.size()));
  for (const uint32_t variant : variants)
    add(shares[matrix.choice(variant, down)][matrix.choice(variant, across)], standings[variant]);
  return shares;
}

Folding fold(const Matrix& matrix, const Indices& rows, const Indices& variants, const FoldOptions& options,
             const std::vector<bool>& stale) {
  Folding folding{
      {}, options.variants ? foldVariants(matrix, rows, variants, options, stale) : singles(variants), options.groupBy};
  if (options.groupBy)
    sortGroups(folding.columns, [&, p = *options.groupBy](uint32_t variant) { return matrix.choice(variant, p); });
  folding.rows = options.properties ? foldProperties(matrix, rows, folding.columns, options.unfolded) : singles(rows);
  return folding;
}

}  // namespace cohort
