#include "engines/reuse/likeness.hpp"

#include "core/base/hash.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

constexpr int structureRounds = 3;
constexpr int simulatedSteps = 12;

/// A name without its own identifier.
uint64_t placeOf(std::string_view name) {
  const size_t dot = name.rfind('.') + 1;
  return mix(hash64(name.substr(0, dot)), hash64(name.substr(std::min(name.find('[', dot), name.size()))));
}

std::vector<uint64_t> structureHashes(const Circuit& circuit) {
  std::vector<uint64_t> nodes(circuit.size());
  std::vector<uint64_t> latches(circuit.latches.size());
  const auto hashOf = [&](Lit lit) { return lit.negated() ? ~nodes[lit.node()] : nodes[lit.node()]; };
  for (const Input& input : circuit.inputs) nodes[input.lit.node()] = hash64(input.name);
  for (int round = 0; round < structureRounds; ++round) {
    for (size_t i = 0; i < latches.size(); ++i)
      nodes[circuit.latches[i].lit.node()] = mix(latches[i], static_cast<uint64_t>(circuit.latches[i].init));
    for (uint32_t node = 1; node < circuit.size(); ++node)
      if (circuit.isGate(node)) nodes[node] = mix(hashOf(circuit.gate(node).left) + hashOf(circuit.gate(node).right));
    for (size_t i = 0; i < latches.size(); ++i) latches[i] = hashOf(circuit.latches[i].next);
  }
  return latches;
}

/// 0 for a latch that never moved, which says nothing.
std::vector<uint64_t> behaviourHashes(const Circuit& circuit) {
  std::vector<uint64_t> latches(circuit.latches.size());
  Simulator simulator(circuit);
  for (int step = 0; step < simulatedSteps; ++step) {
    for (const Input& input : circuit.inputs) simulator.set(input.lit, mix(hash64(input.name), step));
    simulator.evaluate();
    for (size_t i = 0; i < latches.size(); ++i)
      if (const Lanes moved = simulator(circuit.latches[i].lit) ^ simulator(circuit.latches[i].next))
        latches[i] = mix(latches[i] + step, moved);
    simulator.advance();
  }
  return latches;
}

}  // namespace

std::vector<Hints::Leaf> describeLatches(const Circuit& circuit) {
  const std::vector<uint64_t> structure = structureHashes(circuit);
  const std::vector<uint64_t> behaviour = behaviourHashes(circuit);
  std::vector<Hints::Leaf> leaves(circuit.latches.size());
  for (size_t i = 0; i < leaves.size(); ++i) {
    const Latch& latch = circuit.latches[i];
    const uint64_t place = mix(placeOf(latch.name), static_cast<uint64_t>(latch.init));
    leaves[i] = {
        hash64(latch.name),
        {static_cast<uint32_t>(structure[i]), static_cast<uint32_t>(behaviour[i]), static_cast<uint32_t>(place)}};
  }
  return leaves;
}

}  // namespace cohort
