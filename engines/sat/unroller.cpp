#include "engines/sat/unroller.hpp"

#include <algorithm>

#include "core/circuit/simulator.hpp"

namespace cohort {

Lit Unroller::encodeLut(const Lut& lut, const NodeMap& step) {
  TruthTable table = lut.table;
  std::array<Lit, maxOperands> operands;
  for (unsigned i = 0; i < lut.size; ++i) {
    operands[i] = step.images[lut.operands[i]];
    if (operands[i].isConstant()) table = cofactor(table, i, operands[i] == trueLit);
    for (unsigned j = 0; j < i && !operands[i].isConstant(); ++j) {
      if (operands[j].node() != operands[i].node()) continue;
      const TruthTable isTrue = operands[j] == operands[i] ? operandTable[j] : ~operandTable[j];
      table = (isTrue & cofactor(table, i, true)) | (~isTrue & cofactor(table, i, false));
      break;
    }
  }
  if (table == 0 || ~table == 0) return Lit::constant(table != 0);
  for (unsigned i = 0; i < lut.size; ++i)
    if (table == operandTable[i] || ~table == operandTable[i]) return operands[i] ^ (table != operandTable[i]);
  const Lit output = solver_.newVariable();
  std::array<Lit, maxOperands + 1> clause;
  for (const bool value : {false, true}) {
    for (const Product product : coverOf(table).of[value]) {
      size_t size = 0;
      clause[size++] = output ^ !value;
      for (unsigned i = 0; i < lut.size; ++i)
        if (product.care >> i & 1) clause[size++] = operands[i] ^ (product.values >> i & 1);
      solver_.add(std::span(clause).first(size));
    }
  }
  return output;
}

Lit Unroller::at(Lit lit, size_t step) {
  const Circuit& circuit = network_.circuit();
  while (steps_.size() <= step) steps_.emplace_back(circuit.size());
  std::vector<std::pair<uint32_t, size_t>> pending{{lit.node(), step}};
  while (!pending.empty()) {
    const auto [node, time] = pending.back();
    NodeMap& map = steps_[time];
    Lit& image = map.images[node];
    if (image != noLit) {
      pending.pop_back();
    } else if (network_.isLut(node)) {
      const size_t waiting = pending.size();
      for (const uint32_t operand : network_.lut(node).used())
        if (map.images[operand] == noLit) pending.emplace_back(operand, time);
      if (pending.size() == waiting) image = encodeLut(network_.lut(node), map);
    } else if (!circuit.isLatch(node)) {
      image = solver_.newVariable();
    } else if (const Latch& latch = circuit.latchAt(node); time == 0) {
      const bool known = first_ == FirstState::Initial && latch.init != Init::Free;
      image = known ? Lit::constant(latch.init == Init::One) : solver_.newVariable();
    } else if (steps_[time - 1].has(latch.next)) {
      image = steps_[time - 1](latch.next);
    } else {
      pending.emplace_back(latch.next.node(), time - 1);
    }
  }
  return steps_[step](lit);
}

void Unroller::addClause(const Clause& clause, size_t step) {
  Clause encoded(clause.size());
  std::transform(clause.begin(), clause.end(), encoded.begin(), [&](Lit lit) { return at(lit, step); });
  solver_.add(encoded);
}

void Unroller::addAssumptions(size_t step) {
  for (const Assumption& assumption : network_.circuit().assumptions) solver_.add({at(assumption.lit, step)});
}

bool Unroller::value(Lit leaf, size_t step) const {
  return step < steps_.size() && steps_[step].has(leaf) && solver_.value(steps_[step](leaf));
}

Trace Unroller::trace(size_t length) const {
  const Circuit& circuit = network_.circuit();
  Trace trace = blankTrace(circuit, length);
  for (size_t i = 0; i < circuit.latches.size(); ++i) trace.initial[i] = value(circuit.latches[i].lit, 0);
  for (size_t step = 0; step < length; ++step)
    for (size_t i = 0; i < circuit.inputs.size(); ++i) trace.steps[step][i] = value(circuit.inputs[i].lit, step);
  return trace;
}

}  // namespace cohort
