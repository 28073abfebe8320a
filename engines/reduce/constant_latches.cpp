#include <algorithm>
#include <utility>

#include "engines/reduce/reduction.hpp"

namespace cohort {
namespace {

/// In ascending order. `place` gets the position of each.
std::vector<uint32_t> nodesUnder(const Circuit& circuit, std::vector<Lit> pending, std::vector<uint32_t>& place) {
  std::vector<uint32_t> nodes;
  for (pending.push_back(falseLit); !pending.empty();) {
    const uint32_t node = pending.back().node();
    pending.pop_back();
    if (std::exchange(place[node], 1)) continue;
    nodes.push_back(node);
    if (circuit.isGate(node)) pending.insert(pending.end(), {circuit.gate(node).left, circuit.gate(node).right});
    if (circuit.isLatch(node)) pending.push_back(circuit.latchAt(node).next);
  }
  if (nodes.size() * 16 < place.size()) {
    std::sort(nodes.begin(), nodes.end());
  } else {
    for (uint32_t node = 0, found = 0; node < place.size(); ++node)
      if (place[node]) nodes[found++] = node;
  }
  for (uint32_t i = 0; i < nodes.size(); ++i) place[nodes[i]] = i;
  return nodes;
}

}  // namespace

// Start from the initial state and let "unknown" spread; each node changes at most once. Only the cone is looked at,
// since a large design is solved in hundreds of groups.
std::vector<Merge> findConstantLatches(const Circuit& circuit, const std::vector<Lit>& targets) {
  std::vector<Lit> roots = circuit.assumptionLits();
  roots.insert(roots.end(), targets.begin(), targets.end());
  std::vector<uint32_t> place(circuit.size());
  const std::vector<uint32_t> nodes = nodesUnder(circuit, std::move(roots), place);

  std::vector<uint32_t> firstReader(nodes.size() + 1);
  const auto forEachEdge = [&](auto&& visit) {
    for (const uint32_t node : nodes) {
      if (circuit.isLatch(node)) visit(place[circuit.latchAt(node).next.node()], node);
      if (!circuit.isGate(node)) continue;
      visit(place[circuit.gate(node).left.node()], node);
      visit(place[circuit.gate(node).right.node()], node);
    }
  };
  forEachEdge([&](uint32_t from, uint32_t) { ++firstReader[from]; });
  for (size_t i = 1; i < firstReader.size(); ++i) firstReader[i] += firstReader[i - 1];
  std::vector<uint32_t> readers(firstReader.back());
  forEachEdge([&](uint32_t from, uint32_t to) { readers[--firstReader[from]] = to; });

  std::vector<uint8_t> values(nodes.size());
  const auto initial = [&](Lit lit) { return values[place[lit.node()]] != lit.negated(); };
  for (const uint32_t node : nodes)
    values[place[node]] = circuit.isGate(node) ? initial(circuit.gate(node).left) && initial(circuit.gate(node).right)
                                               : circuit.isLatch(node) && circuit.latchAt(node).init == Init::One;
  std::vector<uint8_t> unknown(nodes.size());
  std::vector<uint32_t> pending;
  const auto lose = [&](uint32_t node) {
    if (!std::exchange(unknown[place[node]], 1)) pending.push_back(place[node]);
  };
  const auto changes = [&](const Latch& latch) {
    return latch.init == Init::Free || initial(latch.next) != initial(latch.lit);
  };
  for (const uint32_t node : nodes)
    if (circuit.isInput(node) || (circuit.isLatch(node) && changes(circuit.latchAt(node)))) lose(node);
  const auto isFalse = [&](Lit lit) { return !unknown[place[lit.node()]] && !initial(lit); };
  while (!pending.empty()) {
    const uint32_t from = pending.back();
    pending.pop_back();
    for (uint32_t i = firstReader[from]; i < firstReader[from + 1]; ++i) {
      const uint32_t reader = readers[i];
      if (!circuit.isGate(reader) || !(isFalse(circuit.gate(reader).left) || isFalse(circuit.gate(reader).right)))
        lose(reader);
    }
  }
  std::vector<Merge> merges;
  for (const uint32_t node : nodes)
    if (circuit.isLatch(node) && !unknown[place[node]])
      merges.push_back({node, Lit::constant(circuit.latchAt(node).init == Init::One), true});
  return merges;
}

}  // namespace cohort
