#include "engines/abstraction/workspace.hpp"

#include "core/circuit/words.hpp"

namespace cohort::cfa {

GraphSolver::GraphSolver(const Aig& graph) : graph_(graph) {
  // Any gate may be asked about next, and would have to be restored.
  solver_.setOption("inprocessing", 0);
}

/// Two conjuncts and `noLit`; or, for the negation of a multiplexer, its condition and its two choices.
std::array<Lit, 3> GraphSolver::operandsOf(uint32_t node) const {
  const auto [left, right] = graph_.gate(node);
  if (left.negated() && right.negated() && graph_.isGate(left.node()) && graph_.isGate(right.node())) {
    const Gate a = graph_.gate(left.node());
    const Gate b = graph_.gate(right.node());
    for (const Gate x : {a, Gate{a.right, a.left}})
      for (const Gate y : {b, Gate{b.right, b.left}})
        if (x.left == ~y.left) return {x.left, x.right, y.right};
  }
  return {left, right, noLit};
}

Lit GraphSolver::encode(Lit lit) {
  for (std::vector<uint32_t> pending{lit.node()}; !pending.empty();) {
    const uint32_t node = pending.back();
    if (variables_.contains(node)) {
      pending.pop_back();
      continue;
    }
    if (!graph_.isGate(node)) {
      variables_.emplace(node, solver_.newVariable());
      continue;
    }
    const std::array<Lit, 3> operands = operandsOf(node);
    for (const Lit operand : operands)
      if (operand != noLit && !knows(operand)) pending.push_back(operand.node());
    if (pending.back() != node) continue;
    const Lit out = variables_[node] = solver_.newVariable();
    const Lit a = image(operands[0]), b = image(operands[1]);
    if (operands[2] == noLit) {
      solver_.add({~out, a});
      solver_.add({~out, b});
      solver_.add({out, ~a, ~b});
    } else {
      const Lit c = image(operands[2]);
      solver_.add({~a, ~b, ~out});
      solver_.add({~a, b, out});
      solver_.add({a, ~c, ~out});
      solver_.add({a, c, out});
    }
  }
  return image(lit);
}

bool GraphSolver::satisfiable(std::span<const Lit> lits, const Budget& budget, std::span<const Lit> anyOf) {
  budget.throwIfOverdue();
  std::vector<Lit> assumptions;
  Clause clause;
  for (const Lit lit : lits) assumptions.push_back(encode(lit));
  for (const Lit lit : anyOf) clause.push_back(encode(lit));
  if (!clause.empty()) solver_.constrain(clause);
  const SatAnswer answer = solver_.solve(assumptions, budget.graceIncluded());
  if (answer == SatAnswer::Undecided) throw Interrupted();
  return answer == SatAnswer::Satisfiable;
}

bool GraphSolver::value(Lit lit) const { return knows(lit) ? solver_.value(image(lit)) : lit.negated(); }

Workspace::Workspace(const Circuit& program)
    : circuit(program),
      model(*program.program),
      graph(program),
      terms(model.automaton.terms),
      blaster_(terms, graph, [this](VariableId id) {
        return resized(model.latches[id], model.automaton.variables[id].type.width, false);
      }) {}

Lit Workspace::rebuild(Lit lit, Aig& target, std::unordered_map<uint32_t, Lit>& images) const {
  const auto image = [&](Lit of) { return images.at(of.node()) ^ of.negated(); };
  for (std::vector<uint32_t> pending{lit.node()}; !pending.empty();) {
    const uint32_t node = pending.back();
    if (!graph.isGate(node)) images.try_emplace(node, Lit::of(node));
    if (images.contains(node)) {
      pending.pop_back();
      continue;
    }
    const Gate gate = graph.gate(node);
    for (const Lit operand : {gate.left, gate.right})
      if (!images.contains(operand.node())) pending.push_back(operand.node());
    if (pending.back() == node) images.emplace(node, target.makeAnd(image(gate.left), image(gate.right)));
  }
  return image(lit);
}

Lit Workspace::before(const Exit& exit, Lit states) {
  if (exit.changes.empty() || states.isConstant()) return states;
  const auto [entry, isNew] = images_.try_emplace(&exit);
  for (size_t i = 0; isNew && i < exit.changes.size(); ++i) {
    const auto& [variable, word] = exit.changes[i];
    for (size_t bit = 0; bit < word.size(); ++bit)
      entry->second.emplace(model.latches[variable][bit].node(), word[bit]);
  }
  return rebuild(states, graph, entry->second);
}

GraphSolver& Workspace::solverOf(uint32_t block) { return solvers_.try_emplace(block, graph).first->second; }

void Workspace::refreshSolver(uint32_t block) {
  const auto found = solvers_.find(block);
  if (found == solvers_.end()) return;
  const size_t size = found->second.size();
  if (size <= 500 + 2 * freshSizes_.try_emplace(block, size).first->second) return;
  solvers_.erase(found);
  freshSizes_.erase(block);
}

}  // namespace cohort::cfa
