// Dependencies between properties (CheckRP of Dureja and Rozier, 2018). Simulation in arbitrary states proposes them
// and one SAT query confirms each.
#pragma once
#include "engines/common/board.hpp"
#include "engines/sat/lut_network.hpp"

namespace cohort {

/// For each open target, the open targets that cannot be true in a step without it.
std::vector<std::vector<size_t>> findImplications(const Board& board, const LutNetwork& network, const Budget& budget);

}  // namespace cohort
