#include "core/circuit/cone.hpp"

namespace cohort {

std::vector<bool> coneOf(const Circuit& circuit, std::span<const Lit> roots, Reach reach) {
  std::vector<bool> inside(circuit.size());
  std::vector<uint32_t> pending;
  const auto visit = [&](Lit lit) {
    if (inside[lit.node()]) return;
    inside[lit.node()] = true;
    pending.push_back(lit.node());
  };
  for (const Lit root : roots) visit(root);
  while (!pending.empty()) {
    const uint32_t node = pending.back();
    pending.pop_back();
    if (circuit.isGate(node)) {
      visit(circuit.gate(node).left);
      visit(circuit.gate(node).right);
    } else if (reach == Reach::Sequential && circuit.isLatch(node)) {
      visit(circuit.latchAt(node).next);
    }
  }
  return inside;
}

std::vector<bool> coneOfChecks(const Circuit& circuit) {
  std::vector<Lit> roots = circuit.assumptionLits();
  for (const Assumption& fair : circuit.fairness) roots.push_back(fair.lit);
  for (const Property& property : circuit.properties) {
    roots.insert(roots.end(), {property.target, property.guard});
    roots.insert(roots.end(), property.recurring.begin(), property.recurring.end());
  }
  return coneOf(circuit, roots, Reach::Sequential);
}

std::vector<uint32_t> gatesUnder(const Circuit& circuit, std::span<const Lit> roots) {
  const std::vector<bool> inside = coneOf(circuit, roots, Reach::Combinational);
  std::vector<uint32_t> gates;
  for (uint32_t node = 1; node < circuit.size(); ++node)
    if (inside[node] && circuit.isGate(node)) gates.push_back(node);
  return gates;
}

Lit copyLogic(const Aig& source, Lit root, Aig& target, NodeMap& map) {
  if (map.has(root)) return map(root);
  std::vector<uint32_t> pending{root.node()};
  while (!pending.empty()) {
    const uint32_t node = pending.back();
    const Gate gate = source.gate(node);
    if (!map.has(gate.left)) {
      pending.push_back(gate.left.node());
    } else if (!map.has(gate.right)) {
      pending.push_back(gate.right.node());
    } else {
      map.images[node] = target.makeAnd(map(gate.left), map(gate.right));
      pending.pop_back();
    }
  }
  return map(root);
}

}  // namespace cohort
