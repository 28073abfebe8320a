// Completes a trace that reached a target in a neighbour and narrowly misses it here (Chockler et al., 2011): its
// inputs become assumptions of a bounded check, and those in a core are set free until the rest fit.
#pragma once
#include "core/circuit/hints.hpp"
#include "engines/common/board.hpp"
#include "engines/sat/lut_network.hpp"

namespace cohort {

/// Spends a fixed, small number of conflicts on each open target that a seed was aimed at.
void completeTraces(Board& board, const LutNetwork& network, const Seeds& seeds, const Budget& budget);

}  // namespace cohort
