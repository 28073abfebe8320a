#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/evidence.hpp"
#include "engines/sat/lut_network.hpp"

namespace cohort {

bool isOverLatches(const Circuit& circuit, const Clause& clause);

/// Whether a stage is ordinary inductive clauses over latches, the kind that carries over to other variants.
bool isOverLatches(const Circuit& circuit, const InvariantStage& stage);

/// The part of an inductive set of clauses over latches that it takes to exclude the targets.
/// It is quicker to certify, and a better hint.
std::vector<Clause> trimInvariant(const LutNetwork& network, const std::vector<Clause>& clauses,
                                  std::span<const Lit> targets, const Budget& budget);

}  // namespace cohort
