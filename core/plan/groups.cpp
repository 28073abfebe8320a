#include "core/plan/groups.hpp"

#include <algorithm>
#include <bit>

namespace cohort {
namespace {

/// Below this many latches one set of frames serves all properties best.
constexpr size_t minLatchesToSplit = 512;

/// The words of a set that are not zero, so that comparing it costs no more in a large design than in a small one.
using SparseSet = std::vector<std::pair<size_t, uint64_t>>;

size_t countBoth(const SparseSet& a, const LatchSet& b) {
  size_t count = 0;
  for (const auto& [index, word] : a)
    if (word & b[index]) count += std::popcount(word & b[index]);
  return count;
}

/// Largest set first, each into the first group that suits it.
std::vector<Group> cluster(const std::vector<LatchSet>& sets, const Group& properties, bool generous) {
  std::vector<SparseSet> sparse(sets.size());
  std::vector<std::pair<size_t, size_t>> bySize(sets.size());
  for (size_t i = 0; i < sets.size(); ++i) {
    for (size_t index = 0; index < sets[i].size(); ++index)
      if (sets[i][index]) sparse[i].emplace_back(index, sets[i][index]);
    bySize[i] = {countBoth(sparse[i], sets[i]), i};
  }
  std::stable_sort(bySize.begin(), bySize.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Group> groups;
  std::vector<std::pair<LatchSet, size_t>> unions;  // with their sizes
  for (const auto& [size, member] : bySize) {
    const SparseSet& own = sparse[member];
    const auto suits = [&, size = size](const std::pair<LatchSet, size_t>& all) {
      const size_t shared = countBoth(own, all.first);
      const size_t joint = all.second + size - shared;
      return 2 * shared >= joint || (generous && (shared == size || joint < minLatchesToSplit));
    };
    const size_t group = std::find_if(unions.begin(), unions.end(), suits) - unions.begin();
    if (group == groups.size()) {
      groups.emplace_back();
      unions.emplace_back(LatchSet(sets[member].size()), 0);
    }
    groups[group].push_back(properties[member]);
    unions[group].second += size - countBoth(own, unions[group].first);
    for (const auto& [index, word] : own) unions[group].first[index] |= word;
  }
  for (Group& group : groups) std::sort(group.begin(), group.end());
  return groups;
}

}  // namespace

std::vector<Group> groupByCone(const std::vector<Cone>& cones, const Group& properties) {
  std::vector<LatchSet> sets(properties.size());
  for (size_t i = 0; i < sets.size(); ++i) sets[i] = cones[properties[i]].latches;
  return cluster(sets, properties, true);
}

std::vector<Group> groupByNeed(const std::vector<LatchSet>& needed, const Group& properties) {
  return cluster(needed, properties, false);
}

}  // namespace cohort
