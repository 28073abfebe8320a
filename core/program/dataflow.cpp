#include "core/program/dataflow.hpp"

#include <set>

namespace cohort::cfa {
namespace {

using Known = std::vector<Term>;  // per variable: a constant, or `none`

class ConstantPropagation {
 public:
  explicit ConstantPropagation(Automaton& automaton)
      : automaton_(automaton), entries_(automaton.locationCount()), known_(automaton.locationCount()) {
    for (const Edge& edge : automaton.edges) ++entries_[edge.to];
    // One more than there are variables, so that an empty state means an unreached location.
    known_[Automaton::start].assign(automaton.variables.size() + 1, none);
    for (pending_ = {Automaton::start}; !pending_.empty();) spread(pending_.extract(pending_.begin()).value());
    rewriting_ = true;
    for (Location location = 0; location < known_.size(); ++location)
      if (!known_[location].empty()) spread(location);
    automaton.tidy();
  }

 private:
  /// States are kept only where paths meet; from there on they are carried along the tree of edges.
  void spread(Location origin) {
    std::vector<std::pair<Location, Known>> stack{{origin, known_[origin]}};
    while (!stack.empty()) {
      auto [location, before] = std::move(stack.back());
      stack.pop_back();
      const EdgeId end = automaton_.firstEdge[location + 1];
      for (EdgeId id = automaton_.firstEdge[location]; id < end; ++id) {
        Edge& edge = automaton_.edges[id];
        Known after;
        id + 1 == end ? after.swap(before) : void(after = before);
        if (!take(edge, after)) continue;
        if (entries_[edge.to] == 1) {
          stack.emplace_back(edge.to, std::move(after));
        } else if (!rewriting_) {
          meet(edge.to, std::move(after));
        }
      }
    }
  }

  bool take(Edge& edge, Known& known) {
    Terms& terms = automaton_.terms;
    const std::function<Term(VariableId)> lookUp = [&](VariableId variable) { return known[variable]; };
    const Term condition = terms.substitute(edge.condition, lookUp);
    values_ = edge.assignments;
    for (Assignment& assignment : values_)
      if (assignment.value != none) assignment.value = terms.substitute(assignment.value, lookUp);
    for (const auto& [variable, value] : values_)
      known[variable] = value != none && terms.isConstant(value) ? value : none;
    if (rewriting_) {
      edge.condition = condition;
      edge.assignments = values_;
    }
    if (edge.kind != EdgeKind::Assume) return true;
    if (const auto [variable, value] = equationOf(terms, condition); variable != none) known[variable] = value;
    return condition != falseTerm;
  }

  void meet(Location location, Known arriving) {
    Known& known = known_[location];
    if (known.empty()) {
      known = std::move(arriving);
      pending_.insert(location);
      return;
    }
    bool changed = false;
    for (size_t i = 0; i < known.size(); ++i) {
      changed |= known[i] != none && known[i] != arriving[i];
      known[i] = known[i] == arriving[i] ? known[i] : none;
    }
    if (changed) pending_.insert(location);
  }

  Automaton& automaton_;
  std::vector<uint32_t> entries_;
  std::vector<Known> known_;
  std::set<Location> pending_;
  std::vector<Assignment> values_;
  bool rewriting_ = false;
};

/// Gives each variable that can hold an indeterminate value a shadow, which says whether it does.
class Shadows {
 public:
  explicit Shadows(Automaton& automaton) : automaton_(automaton), shadows_(automaton.variables.size(), none) {
    std::vector<std::vector<VariableId>> readers(shadows_.size());
    std::vector<VariableId> pending;
    for (const Edge& edge : automaton.edges) {
      for (const auto& [variable, value] : edge.assignments) {
        if (edge.kind == EdgeKind::Havoc) pending.push_back(variable);
        if (value != none)
          for (const VariableId read : automaton.terms.variablesOf(value)) readers[read].push_back(variable);
      }
    }
    while (!pending.empty()) {
      const VariableId variable = pending.back();
      pending.pop_back();
      if (shadows_[variable] != none) continue;
      shadows_[variable] = static_cast<VariableId>(automaton.variables.size());
      const Variable original = automaton.variables[variable];
      automaton.variables.push_back({original.name + "$unset", original.function, boolType, false, true});
      pending.insert(pending.end(), readers[variable].begin(), readers[variable].end());
    }
  }

  [[nodiscard]] VariableId of(VariableId variable) const { return shadows_[variable]; }

  Term isUnset(Term term) {
    if (const auto found = known_.find(term); found != known_.end()) return found->second;
    Terms& terms = automaton_.terms;
    const TermNode node = terms[term];
    Term unset = falseTerm;
    if (node.op == Op::Variable && of(node.value) != none) unset = automaton_.termOf(of(node.value));
    if (node.op == Op::Choose) {
      const auto [condition, whenTrue, whenFalse] = node.operands;
      unset = terms.either(isUnset(condition), terms.choose(condition, isUnset(whenTrue), isUnset(whenFalse)));
    } else {
      for (const Term operand : node.used()) unset = terms.either(unset, isUnset(operand));
    }
    return known_[term] = unset;
  }

 private:
  Automaton& automaton_;
  std::vector<VariableId> shadows_;
  std::unordered_map<Term, Term> known_;
};

}  // namespace

Assignment equationOf(Terms& terms, Term condition) {
  const TermNode node = terms[condition];
  if (node.op == Op::Variable) return {static_cast<VariableId>(node.value), trueTerm};
  if (node.used().empty() || terms[node.operands[0]].op != Op::Variable) return {none};
  const auto variable = static_cast<VariableId>(terms[node.operands[0]].value);
  if (node.op == Op::Not) return {variable, falseTerm};
  return node.op == Op::Equal && terms.isConstant(node.operands[1]) ? Assignment{variable, node.operands[1]}
                                                                    : Assignment{none};
}

void propagateConstants(Automaton& automaton) { const ConstantPropagation done(automaton); }

std::vector<Bits> liveVariables(const Automaton& automaton, std::span<const Term> observed) {
  const Bits empty(automaton.variables.size());
  std::vector<Bits> live(automaton.locationCount(), empty);
  std::unordered_map<Term, std::vector<VariableId>> reads;
  Bits before;
  const auto addReads = [&](Term term) {
    if (term == none || automaton.terms.isConstant(term)) return;
    const auto [entry, isNew] = reads.try_emplace(term);
    if (isNew) entry->second = automaton.terms.variablesOf(term);
    for (const VariableId variable : entry->second) before.set(variable);
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t id = automaton.edges.size(); id-- > 0;) {
      const Edge& edge = automaton.edges[id];
      before = live[edge.to];
      for (const Assignment& assignment : edge.assignments) before.reset(assignment.variable);
      for (const Assignment& assignment : edge.assignments)
        if (live[edge.to][assignment.variable]) addReads(assignment.value);
      addReads(edge.condition);
      if (edge.site != none) std::for_each(observed.begin(), observed.end(), addReads);
      changed |= live[edge.from].add(before);
    }
  }
  return live;
}

Automaton determinate(const Automaton& original) {
  Automaton automaton = original;
  Terms& terms = automaton.terms;
  Shadows shadows(automaton);
  auto locations = static_cast<Location>(automaton.locationCount());
  for (EdgeId id = 0; id < original.edges.size(); ++id) {
    Edge& edge = automaton.edges[id];
    const bool traps = edge.kind == EdgeKind::Check && automaton.checks[edge.check].kind > CheckKind::Overflow;
    if (traps) {
      edge.kind = EdgeKind::Assume;
      edge.condition = terms.invert(edge.condition);
    }
    if (edge.kind == EdgeKind::Assume)
      edge.condition = terms.both(edge.condition, terms.invert(shadows.isUnset(edge.condition)));
    std::vector<Assignment> marks;
    for (const auto& [variable, value] : edge.assignments)
      if (shadows.of(variable) != none)
        marks.push_back(
            {shadows.of(variable), value != none ? shadows.isUnset(value) : Term{edge.kind == EdgeKind::Havoc}});
    if (edge.kind == EdgeKind::Assign) {
      edge.assignments.insert(edge.assignments.end(), marks.begin(), marks.end());
    } else if (!marks.empty()) {
      Edge marking{locations, edge.to, EdgeKind::Assign, trueTerm, std::move(marks),
                   none,      none,    edge.context,     edge.line};
      edge.to = locations++;
      automaton.edges.push_back(std::move(marking));
    }
  }
  automaton.tidy();
  propagateConstants(automaton);
  return automaton;
}

}  // namespace cohort::cfa
