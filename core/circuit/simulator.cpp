#include "core/circuit/simulator.hpp"

namespace cohort {

Simulator::Simulator(const Circuit& circuit)
    : circuit_(circuit), values_(circuit.size()), nextState_(circuit.latches.size()) {
  operations_.reserve(circuit.gateCount());
  for (uint32_t node = 1; node < circuit.size(); ++node)
    if (circuit.isGate(node)) operations_.push_back({node, circuit.gate(node)});
  reset();
}

void Simulator::reset() {
  for (const Latch& latch : circuit_.latches) set(latch.lit, spread(latch.init == Init::One));
}

void Simulator::evaluate() {
  for (const auto& [node, gate] : operations_) values_[node] = (*this)(gate.left) & (*this)(gate.right);
}

void Simulator::evaluate(std::span<const uint32_t> gates) {
  for (const uint32_t node : gates)
    values_[node] = (*this)(circuit_.gate(node).left) & (*this)(circuit_.gate(node).right);
}

void Simulator::advance(Lanes moving) {
  for (size_t i = 0; i < nextState_.size(); ++i) {
    const Latch& latch = circuit_.latches[i];
    nextState_[i] = ((*this)(latch.next) & moving) | ((*this)(latch.lit) & ~moving);
  }
  for (size_t i = 0; i < nextState_.size(); ++i) set(circuit_.latches[i].lit, nextState_[i]);
}

Lanes Simulator::assumptionsHold() const {
  Lanes hold = allLanes;
  for (const Assumption& assumption : circuit_.assumptions) hold &= (*this)(assumption.lit);
  return hold;
}

void Simulator::play(const Trace& trace, size_t step) {
  if (step == 0) {
    reset();
    for (size_t i = 0; i < circuit_.latches.size(); ++i)
      if (circuit_.latches[i].init == Init::Free) set(circuit_.latches[i].lit, spread(trace.initial[i]));
  } else {
    advance();
  }
  for (size_t i = 0; i < circuit_.inputs.size(); ++i) set(circuit_.inputs[i].lit, spread(trace.steps[step][i]));
  evaluate();
}

Trace blankTrace(const Circuit& circuit, size_t length) {
  return {std::vector<bool>(circuit.latches.size()), {length, std::vector<bool>(circuit.inputs.size())}};
}

}  // namespace cohort
