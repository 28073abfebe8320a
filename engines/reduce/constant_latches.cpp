#include <utility>

#include "core/circuit/simulator.hpp"
#include "engines/reduce/reduction.hpp"

namespace cohort {

std::vector<Merge> findConstantLatches(const Circuit& circuit) {
  // Start from the initial state and let "unknown" spread; each node changes at most once.
  std::vector<uint32_t> firstReader(circuit.size() + 1);
  const auto forEachEdge = [&](auto&& visit) {
    for (uint32_t node = 1; node < circuit.size(); ++node) {
      if (!circuit.isGate(node)) continue;
      visit(circuit.gate(node).left.node(), node);
      visit(circuit.gate(node).right.node(), node);
    }
    for (const Latch& latch : circuit.latches) visit(latch.next.node(), latch.lit.node());
  };
  forEachEdge([&](uint32_t from, uint32_t) { ++firstReader[from]; });
  for (size_t node = 1; node < firstReader.size(); ++node) firstReader[node] += firstReader[node - 1];
  std::vector<uint32_t> readers(firstReader.back());
  forEachEdge([&](uint32_t from, uint32_t to) { readers[--firstReader[from]] = to; });

  Simulator initial(circuit);
  initial.evaluate();
  std::vector<uint8_t> unknown(circuit.size());
  std::vector<uint32_t> pending;
  const auto lose = [&](uint32_t node) {
    if (!std::exchange(unknown[node], 1)) pending.push_back(node);
  };
  for (const Input& input : circuit.inputs) lose(input.lit.node());
  for (const Latch& latch : circuit.latches)
    if (latch.init == Init::Free || initial(latch.next) != initial(latch.lit)) lose(latch.lit.node());
  const auto isFalse = [&](Lit lit) { return !unknown[lit.node()] && !initial(lit); };
  while (!pending.empty()) {
    const uint32_t node = pending.back();
    pending.pop_back();
    for (uint32_t i = firstReader[node]; i < firstReader[node + 1]; ++i) {
      const uint32_t reader = readers[i];
      if (!circuit.isGate(reader) || !(isFalse(circuit.gate(reader).left) || isFalse(circuit.gate(reader).right)))
        lose(reader);
    }
  }
  std::vector<Merge> merges;
  for (const Latch& latch : circuit.latches)
    if (!unknown[latch.lit.node()]) merges.push_back({latch.lit.node(), Lit::constant(latch.init == Init::One), true});
  return merges;
}

}  // namespace cohort
