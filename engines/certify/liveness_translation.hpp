// Liveness as safety. A proof about one of these circuits is a proof of the liveness property, so they belong to the
// certifier. Each starts with a copy of the original, node for node.
#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// What a run must make true infinitely often to be fair and, if one is given, to violate the property. Never empty.
std::vector<Lit> recurringConditions(const Circuit& circuit, const Property* property);

/// The latches that must repeat for a run to go round for ever.
std::vector<Latch> loopLatches(const Circuit& circuit, std::span<const Lit> conditions);

/// k-liveness (Claessen and Sörensson, 2012): a chain of latches that moves on each time the next condition in turn is
/// true. If any stage is unreachable, no run has them all infinitely often.
class CountingTranslation {
 public:
  CountingTranslation(const Circuit& original, std::vector<Lit> conditions);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  /// Extends the chain as needed.
  Lit stage(size_t index);

 private:
  Circuit circuit_;
  std::vector<Lit> conditions_;
  std::vector<Lit> stages_;
};

/// Liveness to safety (Biere, Artho and Schuppan, 2002): the target is true when a saved state comes again and every
/// condition has been true since.
struct LoopTranslation {
  LoopTranslation(const Circuit& original, std::span<const Lit> conditions);

  Circuit circuit;
  Lit target;
};

/// The trace meets the assumptions, comes back to the state of its `loop` step, and has every condition on the way.
void certifyLasso(const Circuit& circuit, const Trace& trace, std::span<const Lit> conditions);

}  // namespace cohort
