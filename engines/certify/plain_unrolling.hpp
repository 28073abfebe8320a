#pragma once
#include <array>
#include <map>

#include "core/circuit/circuit.hpp"
#include "engines/sat/cadical.hpp"

namespace cohort {

/// The certifier's own translation of a circuit to CNF, kept apart from the engines' so that no fault is common to
/// both.
class PlainUnrolling {
 public:
  /// `extraGates` are numbered on from the circuit's last node.
  PlainUnrolling(const Circuit& circuit, std::span<const Gate> extraGates, bool fromInitialState);

  Lit at(Lit lit, size_t step);
  Clause at(const Clause& clause, size_t step);
  void require(const Clause& clause, size_t step) { solver_.add(at(clause, step)); }
  void requireAssumptions(size_t step);
  /// A new literal that implies `earlier` and the assumptions in this step.
  Lit supposeAssumptions(size_t step, Lit earlier);
  Cadical& solver() { return solver_; }
  /// Whether the clause can be false in the step. Throws Interrupted once the budget is spent.
  bool canViolate(const Clause& clause, size_t step, const Budget& budget);

 private:
  [[nodiscard]] bool isGate(uint32_t node) const { return node >= circuit_.size() || circuit_.isGate(node); }
  [[nodiscard]] const Gate& gate(uint32_t node) const {
    return node < circuit_.size() ? circuit_.gate(node) : extraGates_[node - circuit_.size()];
  }
  bool findMultiplexer(uint32_t node, std::vector<Lit>& operands) const;
  void findConjuncts(uint32_t node, std::vector<Lit>& operands) const;
  Lit encodeMultiplexer(Lit condition, Lit whenTrue, Lit whenFalse);
  Lit encodeConjunction(std::vector<Lit>& operands);

  const Circuit& circuit_;
  std::span<const Gate> extraGates_;
  bool fromInitialState_;
  Cadical solver_;
  std::vector<uint32_t> readers_;
  std::vector<NodeMap> steps_;
  // A register that holds a past value makes logic in different steps the same. Each is encoded once.
  std::map<std::array<Lit, 3>, Lit> multiplexers_;
  std::map<std::vector<Lit>, Lit> conjunctions_;
};

}  // namespace cohort
