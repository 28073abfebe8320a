#pragma once
#include "core/circuit/evidence.hpp"
#include "engines/sat/cadical.hpp"
#include "engines/sat/lut_network.hpp"

namespace cohort {

enum class FirstState : uint8_t { Initial, Any };

/// Copies of a circuit in CaDiCaL, one per step. Only what is asked for is encoded, with constants propagated.
class Unroller {
 public:
  Unroller(const LutNetwork& network, FirstState first) : network_(network), first_(first) {}

  Cadical& solver() { return solver_; }
  /// The solver's literal for `lit` in a step.
  Lit at(Lit lit, size_t step);
  void addClause(const Clause& clause, size_t step);
  /// Makes the circuit's assumptions hold in a step.
  void addAssumptions(size_t step);
  /// The run in the solver's model.
  [[nodiscard]] Trace trace(size_t length) const;
  /// Whether another step would take more than the few hundred megabytes that one engine may use.
  [[nodiscard]] bool isFull() const {
    return solver_.variableCount() > 400'000 || steps_.size() * network_.circuit().size() > 20'000'000;
  }
  /// The literal's value in the model; false if it was never encoded.
  [[nodiscard]] bool value(Lit leaf, size_t step) const;

 private:
  Lit encodeLut(const Lut& lut, const NodeMap& step);

  const LutNetwork& network_;
  FirstState first_;
  Cadical solver_;
  std::vector<NodeMap> steps_;
};

}  // namespace cohort
