// Properties in one group share frames and are proved by induction together; between unrelated properties that is
// only a burden.
#pragma once
#include "core/plan/cone_keys.hpp"

namespace cohort {

using Group = std::vector<size_t>;

/// A property joins a group whose cone contains its own or is similar to it. Small circuits stay in one group.
std::vector<Group> groupByCone(const std::vector<Cone>& cones, const Group& properties);

/// By the Jaccard similarity of `needed` alone, which has a set for each of the properties.
std::vector<Group> groupByNeed(const std::vector<LatchSet>& needed, const Group& properties);

}  // namespace cohort
