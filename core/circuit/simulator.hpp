#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// One bit for each of 64 runs that are simulated together.
using Lanes = uint64_t;
inline constexpr Lanes allLanes = ~Lanes{0};
constexpr Lanes spread(bool value) { return value ? allLanes : 0; }

class Simulator {
 public:
  /// Starts in the initial state, with free latches and inputs at zero.
  explicit Simulator(const Circuit& circuit);

  void reset();
  void set(Lit leaf, Lanes value) { values_[leaf.node()] = value ^ spread(leaf.negated()); }
  /// Computes the gates from the inputs and latches.
  void evaluate();
  /// Computes only these gates, which are in ascending order.
  void evaluate(std::span<const uint32_t> gates);
  /// Moves these lanes to their next state. Needs `evaluate` first.
  void advance(Lanes moving = allLanes);

  Lanes operator()(Lit lit) const { return values_[lit.node()] ^ spread(lit.negated()); }
  [[nodiscard]] Lanes assumptionsHold() const;

  /// Sets every lane to one step of a trace and evaluates it. Steps are played in order, from 0.
  void play(const Trace& trace, size_t step);

 private:
  struct Operation {
    uint32_t node;
    Gate operands;
  };
  const Circuit& circuit_;
  std::vector<Operation> operations_;
  std::vector<Lanes> values_;
  std::vector<Lanes> nextState_;
};

/// A trace of `length` steps in which everything is zero.
Trace blankTrace(const Circuit& circuit, size_t length);

}  // namespace cohort
