#pragma once
#include "core/program/goals.hpp"

namespace cohort::cfa {

/// PATHS(filter, bound): a goal for each path through the filter's part of the automaton that takes no edge more than
/// `bound` times, and for each that the bound cuts off. Calls that leave the filter are stepped over.
/// `names` has one per site. Throws InputError past 100,000 paths.
std::vector<Alternative> boundedPaths(const Automaton& program, const Bits& filter, unsigned bound, SiteSets& sets,
                                      const std::vector<std::string>& names);

}  // namespace cohort::cfa
