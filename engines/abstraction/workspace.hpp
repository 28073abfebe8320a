// What the analyses of one program share: a graph in which sets of states are literals over the program's latches,
// and a solver for each block.
#pragma once
#include <map>

#include "core/program/blasting.hpp"
#include "core/program/model.hpp"
#include "engines/sat/cadical.hpp"

namespace cohort::cfa {

/// Answers questions about literals of a growing graph, and encodes only what it is asked about.
class GraphSolver {
 public:
  explicit GraphSolver(const Aig& graph);

  /// Whether all of `lits` can be true, with one of `anyOf` if there are any. Throws Interrupted when overdue.
  bool satisfiable(std::span<const Lit> lits, const Budget& budget, std::span<const Lit> anyOf = {});
  /// Before the query whose model is to tell its value.
  Lit encode(Lit lit);
  [[nodiscard]] bool knows(Lit lit) const { return variables_.contains(lit.node()); }
  /// False for a leaf that was never encoded.
  [[nodiscard]] bool value(Lit lit) const;
  [[nodiscard]] bool inCore(Lit lit) const { return solver_.inCore(image(lit)); }
  [[nodiscard]] size_t size() const { return variables_.size(); }

 private:
  [[nodiscard]] Lit image(Lit lit) const { return variables_.at(lit.node()) ^ lit.negated(); }
  [[nodiscard]] std::array<Lit, 3> operandsOf(uint32_t node) const;

  const Aig& graph_;
  Cadical solver_;
  std::unordered_map<uint32_t, Lit> variables_{{0, falseLit}};
};

class Workspace {
 public:
  explicit Workspace(const Circuit& program);

  const Circuit& circuit;
  const ProgramModel& model;
  Aig graph;    // the circuit's, extended
  Terms terms;  // the automaton's, extended

  /// A Boolean term where a block starts.
  Lit litOf(Term term) { return blaster_.lit(term); }
  /// The states and inputs from which the exit's changes lead into `states`.
  Lit before(const Exit& exit, Lit states);
  GraphSolver& solverOf(uint32_t block);
  /// Between questions. Every model costs time for all that a solver has encoded, so one that has doubled is dropped.
  void refreshSolver(uint32_t block);

  /// Rebuilds `lit` in `target`. `images` has the leaves that change, and remembers the gates.
  Lit rebuild(Lit lit, Aig& target, std::unordered_map<uint32_t, Lit>& images) const;

 private:
  Blaster blaster_;
  std::map<const Exit*, std::unordered_map<uint32_t, Lit>> images_;
  std::map<uint32_t, GraphSolver> solvers_;
  std::map<uint32_t, size_t> freshSizes_;
};

}  // namespace cohort::cfa
