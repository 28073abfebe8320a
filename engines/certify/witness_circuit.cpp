// k-induction is made ordinary by remembering the last k - 1 steps in extra latches (Yu, Biere and Heljanko, 2021).
// The property then says that the remembered steps are a legal run on which the invariant holds, and that a run too
// short to fill the memory starts in an initial state.
#include "engines/certify/witness_circuit.hpp"

#include "core/circuit/cone.hpp"

namespace cohort {
namespace {

void appendInvariant(Circuit& witness, const NodeMap& step, const Invariant& invariant, std::vector<Lit>& holds) {
  for (const InvariantStage& stage : invariant) {
    NodeMap map = step;
    for (const Gate& gate : stage.gates) map.images.push_back(witness.makeAnd(map(gate.left), map(gate.right)));
    for (const Clause& clause : stage.clauses) holds.push_back(witness.makeAny(map(clause)));
  }
}

Lit delayed(Circuit& witness, Lit value) {
  const Lit latch = witness.addLatch({}, Init::Zero);
  witness.setNext(latch, value);
  return latch;
}

/// A copy of the circuit whose inputs and latches are those of `later`, one step before.
NodeMap stepBefore(const Circuit& circuit, Circuit& witness, const NodeMap& later) {
  NodeMap step(circuit.size());
  for (uint32_t node = 1; node < circuit.size(); ++node)
    step.images[node] =
        circuit.isGate(node) ? copyLogic(circuit, Lit::of(node), witness, step) : delayed(witness, later.images[node]);
  return step;
}

}  // namespace

Circuit witnessCircuit(const Circuit& circuit, const Invariant& invariant, Lit target) {
  Circuit witness = circuit;
  NodeMap later(circuit.size());
  for (uint32_t node = 0; node < circuit.size(); ++node) later.images[node] = Lit::of(node);
  std::vector<Lit> holds{~target};
  appendInvariant(witness, later, invariant, holds);
  unsigned depth = 1;
  for (const InvariantStage& stage : invariant) depth = std::max(depth, stage.depth);
  for (Lit laterExists = trueLit; depth > 1; --depth) {
    const NodeMap step = stepBefore(circuit, witness, later);
    const Lit exists = delayed(witness, laterExists);
    std::vector<Lit> legal = step(circuit.assumptionLits());
    legal.push_back(laterExists);
    appendInvariant(witness, step, invariant, legal);
    std::vector<Lit> initial;
    for (const Latch& latch : circuit.latches) {
      legal.push_back(witness.makeEqual(step(latch.next), later(latch.lit)));
      if (latch.init != Init::Free) initial.push_back(later(latch.lit) ^ (latch.init == Init::Zero));
    }
    const Lit startsHere = witness.makeOr(~laterExists, witness.makeAll(initial));
    holds.push_back(witness.makeMux(exists, witness.makeAll(legal), startsHere));
    later = step;
    laterExists = exists;
  }
  witness.properties = {{.target = ~witness.makeAll(holds)}};
  for (Input& input : witness.inputs) input.name.clear();
  for (Latch& latch : witness.latches) latch.name.clear();
  return witness;
}

}  // namespace cohort
