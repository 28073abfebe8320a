#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A certificate in the form of the hardware model checking competition: the circuit with one stronger property that
/// is inductive. Inputs and latches keep their order, which is how checkers match them; any extra latches come last.
Circuit witnessCircuit(const Circuit& circuit, const Invariant& invariant, Lit target);

}  // namespace cohort
