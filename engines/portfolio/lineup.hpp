#pragma once
#include "engines/ic3/ic3.hpp"
#include "engines/portfolio/scheduler.hpp"
#include "engines/portfolio/solve.hpp"
#include "engines/reduce/reduction.hpp"

namespace cohort {

Ic3Options mainIc3Options(const Techniques& techniques);

/// The engines that `options` asks for, with their shares of the time. `ic3` has adopted the seeds' lemmas already.
/// The board has the reduction's circuit.
std::vector<Contestant> makeLineup(Board& board, const Reduction& reduction, const LutNetwork& network,
                                   const Seeds& seeds, std::unique_ptr<Ic3> ic3, const SolveOptions& options);

/// Engines that were of use on similar circuits start sooner and get more time; the others make way for IC3.
void weighByRecord(std::vector<Contestant>& lineup, const EngineRecord& record);

}  // namespace cohort
