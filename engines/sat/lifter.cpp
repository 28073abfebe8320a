#include "engines/sat/lifter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace cohort {

Lifter::Lifter(const LutNetwork& network, std::span<const Lit> stateGates)
    : network_(network), assumptions_(network.circuit().assumptionLits()) {
  const Circuit& circuit = network.circuit();
  isState_.resize(circuit.size());
  weight_.resize(circuit.size());
  visitedIn_.resize(circuit.size());
  for (const Latch& latch : circuit.latches) isState_[latch.lit.node()] = true;
  for (const Lit gate : stateGates) isState_[gate.node()] = true;
  for (uint32_t node = 1; node < circuit.size(); ++node) {
    float sum = 0;
    for (const uint32_t operand : network.lut(node).used()) sum += weight_[operand];
    weight_[node] = isState_[node] ? 1 : std::min(0.7F * sum, 1e6F);
  }
}

LiftedStep Lifter::lift(PartialModel model, std::span<const Lit> goals) {
  ++round_;
  LiftedStep step;
  // Highest node first: by the time a gate chooses, all its readers have, and it can share what they needed.
  const auto visit = [&](uint32_t node) {
    if (node == 0 || visitedIn_[node] == round_) return;
    visitedIn_[node] = round_;
    if (network_.isLut(node) && !isState_[node]) {
      pending_.push_back(node);
      std::push_heap(pending_.begin(), pending_.end());
    } else {
      (isState_[node] ? step.state : step.inputs).push_back(Lit::of(node, model[Lit::of(node).code] < 0));
    }
  };
  for (const Lit goal : goals) visit(goal.node());
  for (const Lit assumption : assumptions_) visit(assumption.node());
  while (!pending_.empty()) {
    std::pop_heap(pending_.begin(), pending_.end());
    const uint32_t node = pending_.back();
    pending_.pop_back();
    const Lut& lut = network_.lut(node);
    unsigned isTrue = 0;
    unsigned isFalse = 0;
    for (unsigned i = 0; i < lut.size; ++i) {
      const int8_t value = model[Lit::of(lut.operands[i]).code];
      isTrue |= unsigned{value > 0} << i;
      isFalse |= unsigned{value < 0} << i;
    }
    unsigned best = isTrue | isFalse;
    float bestCost = INFINITY;
    for (const Product product : lut.cover->of[model[Lit::of(node).code] > 0]) {
      if (product.care & ~((product.values & isTrue) | (~product.values & isFalse))) continue;
      float cost = 0;
      for (unsigned rest = product.care; rest; rest &= rest - 1)
        if (const uint32_t operand = lut.operands[std::countr_zero(rest)]; visitedIn_[operand] != round_)
          cost += weight_[operand];
      if (cost < bestCost) {
        bestCost = cost;
        best = product.care;
      }
    }
    for (; best; best &= best - 1) visit(lut.operands[std::countr_zero(best)]);
  }
  std::sort(step.state.begin(), step.state.end());
  return step;
}

}  // namespace cohort
