#pragma once
#include "core/circuit/hints.hpp"

namespace cohort {

/// In every reachable step, `node` equals `representative`, which is a constant or an earlier node.
struct Merge {
  uint32_t node;
  Lit representative;
  bool byPropagation = false;  // it follows from such merges in its own cone
};

/// The latches that never leave their initial values, as three-valued simulation shows.
std::vector<Merge> findConstantLatches(const Circuit& circuit, const std::vector<Lit>& targets);

/// A smaller circuit for some targets: their cone of influence, with equal nodes merged. It carries hints in and
/// evidence back out.
class Reduction {
 public:
  /// The merges together are inductive.
  Reduction(const Circuit& original, std::span<const Lit> targets, const std::vector<Merge>& merges);

  [[nodiscard]] const Circuit& circuit() const { return reduced_; }
  [[nodiscard]] const std::vector<Lit>& targets() const { return targets_; }

  /// Clauses that mention a latch outside the cone are left out.
  [[nodiscard]] Seeds reduce(const Seeds& seeds) const;

  /// The merges that the cone relies on, as the stage that comes before any restored one.
  [[nodiscard]] const InvariantStage& justification() const { return justification_; }
  [[nodiscard]] Clause restore(const Clause& clause) const;
  [[nodiscard]] InvariantStage restore(const InvariantStage& stage) const;
  [[nodiscard]] Trace restore(const Trace& trace) const;

 private:
  [[nodiscard]] std::optional<Clause> reduce(const Clause& clause) const;
  [[nodiscard]] Lit restore(Lit lit) const;

  const Circuit& original_;
  Circuit reduced_;
  std::vector<Lit> targets_;
  NodeMap forward_;
  std::vector<Lit> backward_;
  InvariantStage justification_;
};

}  // namespace cohort
