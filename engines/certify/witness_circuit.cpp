#include "engines/certify/witness_circuit.hpp"

namespace cohort {

Circuit witnessCircuit(const Circuit& circuit, const Invariant& invariant, Lit target) {
  Circuit witness = circuit;
  std::vector<Lit> holds{~target};
  for (const InvariantStage& stage : invariant) {
    if (stage.depth > 1) throw InternalError("a witness circuit needs a 1-inductive invariant");
    NodeMap map(circuit.size());
    for (uint32_t node = 0; node < circuit.size(); ++node) map.images[node] = Lit::of(node);
    for (const Gate& gate : stage.gates) map.images.push_back(witness.makeAnd(map(gate.left), map(gate.right)));
    for (const Clause& clause : stage.clauses) holds.push_back(witness.makeAny(map(clause)));
  }
  witness.properties = {{.target = ~witness.makeAll(holds)}};
  for (Input& input : witness.inputs) input.name.clear();
  for (Latch& latch : witness.latches) latch.name.clear();
  return witness;
}

}  // namespace cohort
