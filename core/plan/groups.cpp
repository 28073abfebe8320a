#include "core/plan/groups.hpp"

#include <algorithm>
#include <bit>

namespace cohort {
namespace {

/// Below this many latches one set of frames serves all properties best.
constexpr size_t minLatchesToSplit = 512;

size_t countBoth(const LatchSet& a, const LatchSet& b) {
  size_t count = 0;
  for (size_t i = 0; i < a.size(); ++i) count += std::popcount(a[i] & b[i]);
  return count;
}

/// Largest set first, each into the first group that suits it.
std::vector<Group> cluster(const std::vector<LatchSet>& sets, const Group& properties, bool generous) {
  std::vector<std::pair<size_t, size_t>> bySize(sets.size());
  for (size_t i = 0; i < sets.size(); ++i) bySize[i] = {countBoth(sets[i], sets[i]), i};
  std::stable_sort(bySize.begin(), bySize.end(), [](const auto& a, const auto& b) { return a.first > b.first; });
  std::vector<Group> groups;
  std::vector<LatchSet> unions;
  for (const auto& [size, member] : bySize) {
    const LatchSet& own = sets[member];
    const auto suits = [&, size = size](const LatchSet& all) {
      const size_t shared = countBoth(all, own);
      const size_t joint = countBoth(all, all) + size - shared;
      return 2 * shared >= joint || (generous && (shared == size || joint < minLatchesToSplit));
    };
    const size_t group = std::find_if(unions.begin(), unions.end(), suits) - unions.begin();
    if (group == groups.size()) {
      groups.emplace_back();
      unions.emplace_back(own.size());
    }
    groups[group].push_back(properties[member]);
    for (size_t i = 0; i < own.size(); ++i) unions[group][i] |= own[i];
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
