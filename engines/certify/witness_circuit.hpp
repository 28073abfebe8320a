#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A certificate in the form of the hardware model checking competition: the same circuit with one stronger property
/// that is inductive. Every stage must have depth 1. Inputs and latches keep their order, which is how checkers match
/// them.
Circuit witnessCircuit(const Circuit& circuit, const Invariant& invariant, Lit target);

}  // namespace cohort
