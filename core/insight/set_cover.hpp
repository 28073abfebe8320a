#pragma once
#include "core/insight/matrix.hpp"

namespace cohort {

/// The cheapest choice of sets that between them hold every element from 0 to `elements`, in ascending order; empty
/// if there is none. The search is bounded: where it is cut short, it is still true that no set can be left out.
Indices cheapestCover(size_t elements, const std::vector<Indices>& sets, const std::vector<size_t>& costs);

}  // namespace cohort
