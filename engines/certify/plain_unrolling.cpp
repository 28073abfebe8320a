#include "engines/certify/plain_unrolling.hpp"

#include <algorithm>

namespace cohort {

PlainUnrolling::PlainUnrolling(const Circuit& circuit, std::span<const Gate> extraGates, bool fromInitialState)
    : circuit_(circuit),
      extraGates_(extraGates),
      fromInitialState_(fromInitialState),
      readers_(circuit.size() + extraGates.size()) {
  for (uint32_t node = 1; node < readers_.size(); ++node) {
    if (!isGate(node)) continue;
    ++readers_[gate(node).left.node()];
    ++readers_[gate(node).right.node()];
  }
  for (const Latch& latch : circuit.latches) ++readers_[latch.next.node()];
}

/// Recognises ~(c & ~t) & ~(~c & ~f), which is `c ? t : f`.
bool PlainUnrolling::findMultiplexer(uint32_t node, std::vector<Lit>& operands) const {
  const auto [left, right] = gate(node);
  if (!left.negated() || !right.negated() || !isGate(left.node()) || !isGate(right.node())) return false;
  const Gate& a = gate(left.node());
  const Gate& b = gate(right.node());
  for (const auto& [condition, notWhenTrue] : {a, Gate{a.right, a.left}}) {
    for (const auto& [opposite, notWhenFalse] : {b, Gate{b.right, b.left}}) {
      if (condition != ~opposite) continue;
      operands = {condition, ~notWhenTrue, ~notWhenFalse};
      return true;
    }
  }
  return false;
}

void PlainUnrolling::findConjuncts(uint32_t node, std::vector<Lit>& operands) const {
  operands = {gate(node).left, gate(node).right};
  std::vector<Lit> unused;
  for (size_t i = 0; i < operands.size();) {
    const uint32_t inner = operands[i].node();
    if (operands[i].negated() || !isGate(inner) || readers_[inner] > 1 || findMultiplexer(inner, unused)) {
      ++i;
    } else {
      operands[i] = gate(inner).left;
      operands.push_back(gate(inner).right);
    }
  }
}

Lit PlainUnrolling::encodeMultiplexer(Lit condition, Lit whenTrue, Lit whenFalse) {
  if (condition == trueLit || whenTrue == whenFalse) return whenTrue;
  if (condition == falseLit) return whenFalse;
  if (condition.negated()) return encodeMultiplexer(~condition, whenFalse, whenTrue);
  if (whenTrue.negated()) return ~encodeMultiplexer(condition, ~whenTrue, ~whenFalse);
  if (whenTrue == falseLit && whenFalse == trueLit) return ~condition;
  if (whenTrue == condition && whenFalse == ~condition) return trueLit;
  const auto [known, isNew] = multiplexers_.try_emplace({condition, whenTrue, whenFalse});
  if (!isNew) return known->second;
  const Lit output = known->second = solver_.newVariable();
  solver_.add({~condition, ~whenTrue, output});
  solver_.add({~condition, whenTrue, ~output});
  solver_.add({condition, ~whenFalse, output});
  solver_.add({condition, whenFalse, ~output});
  return output;
}

Lit PlainUnrolling::encodeConjunction(std::vector<Lit>& operands) {
  if (std::count(operands.begin(), operands.end(), falseLit)) return falseLit;
  std::erase(operands, trueLit);
  std::sort(operands.begin(), operands.end());
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (operands.size() <= 1) return operands.empty() ? trueLit : operands[0];
  const auto [known, isNew] = conjunctions_.try_emplace(operands);
  if (!isNew) return known->second;
  const Lit output = known->second = solver_.newVariable();
  for (Lit& operand : operands) {
    solver_.add({~output, operand});
    operand = ~operand;
  }
  operands.push_back(output);
  solver_.add(operands);
  return output;
}

Lit PlainUnrolling::at(Lit lit, size_t step) {
  while (steps_.size() <= step) steps_.emplace_back(readers_.size());
  if (steps_[step].has(lit)) return steps_[step](lit);
  std::vector<std::pair<uint32_t, size_t>> pending{{lit.node(), step}};
  std::vector<Lit> operands;
  while (!pending.empty()) {
    const auto [node, time] = pending.back();
    NodeMap& map = steps_[time];
    Lit& image = map.images[node];
    if (image != noLit) {
      pending.pop_back();
    } else if (isGate(node)) {
      const bool isMultiplexer = findMultiplexer(node, operands);
      if (!isMultiplexer) findConjuncts(node, operands);
      const size_t waiting = pending.size();
      for (const Lit operand : operands)
        if (!map.has(operand)) pending.emplace_back(operand.node(), time);
      if (pending.size() > waiting) continue;
      for (Lit& operand : operands) operand = map(operand);
      image = isMultiplexer ? encodeMultiplexer(operands[0], operands[1], operands[2]) : encodeConjunction(operands);
    } else if (circuit_.isInput(node)) {
      image = solver_.newVariable();
    } else if (const Latch& latch = circuit_.latchAt(node); time == 0) {
      image = fromInitialState_ && latch.init != Init::Free ? Lit::constant(latch.init == Init::One)
                                                            : solver_.newVariable();
    } else if (steps_[time - 1].has(latch.next)) {
      image = steps_[time - 1](latch.next);
    } else {
      pending.emplace_back(latch.next.node(), time - 1);
    }
  }
  return steps_[step](lit);
}

Clause PlainUnrolling::at(const Clause& clause, size_t step) {
  Clause encoded(clause.size());
  std::transform(clause.begin(), clause.end(), encoded.begin(), [&](Lit lit) { return at(lit, step); });
  return encoded;
}

void PlainUnrolling::requireAssumptions(size_t step) {
  for (const Assumption& assumption : circuit_.assumptions) solver_.add({at(assumption.lit, step)});
}

Lit PlainUnrolling::supposeAssumptions(size_t step, Lit earlier) {
  const Lit supposed = solver_.newVariable();
  solver_.add({~supposed, earlier});
  for (const Assumption& assumption : circuit_.assumptions) solver_.add({~supposed, at(assumption.lit, step)});
  return supposed;
}

bool PlainUnrolling::canViolate(const Clause& clause, size_t step, const Budget& budget) {
  const Clause encoded = at(clause, step);
  if (std::count(encoded.begin(), encoded.end(), trueLit)) return false;
  const SatAnswer answer = solver_.solve(negated(encoded), budget);
  if (answer == SatAnswer::Undecided) throw Interrupted();
  return answer == SatAnswer::Satisfiable;
}

}  // namespace cohort
