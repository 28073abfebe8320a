#include "engines/ic3/internal_signals.hpp"

#include "core/circuit/cone.hpp"

namespace cohort {

InternalSignals::InternalSignals(const LutNetwork& original)
    : circuit_(original.circuit()), network_(circuit_, extend(original)) {}

/// Adds the copies, and returns the roots of the extended network.
std::vector<Lit> InternalSignals::extend(const LutNetwork& original) {
  const Circuit& source = original.circuit();
  std::vector<Lit> roots = original.roots();
  roots.resize(roots.size() - source.latches.size());
  Simulator initial(source);
  initial.evaluate();
  std::vector<bool> isState(source.size());
  NodeMap later(source.size());
  for (const Latch& latch : source.latches) {
    isState[latch.lit.node()] = latch.init != Init::Free;
    later.set(latch.lit, latch.next);
  }
  for (uint32_t node = 1; node < source.size(); ++node) {
    if (!source.isGate(node)) continue;
    isState[node] = isState[source.gate(node).left.node()] && isState[source.gate(node).right.node()];
    if (!isState[node] || !original.isLut(node)) continue;
    const Lit gate = Lit::of(node, !initial(Lit::of(node)));
    gates_.push_back({gate, copyLogic(source, gate, circuit_, later)});
    roots.insert(roots.end(), {gate, gates_.back().next});
  }
  return roots;
}

}  // namespace cohort
