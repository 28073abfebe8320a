// Carries hints between circuits. Latches and inputs are matched by name; a latch whose name has gone is matched by its
// likeness. A wrong match costs time and nothing else.
#pragma once
#include <unordered_map>
#include <unordered_set>

#include "core/circuit/hints.hpp"

namespace cohort {

class HintMatcher {
 public:
  HintMatcher(const Circuit& circuit, bool byShape);

  /// Each adds what carries over to `seeds`, leaving out clauses that were added before.
  void addLemmas(const Hints& hints, Seeds& seeds);
  void addFrames(const Hints& hints, Seeds& seeds) const;
  void addTraces(const Hints& hints, Seeds& seeds) const;

  /// From now on, only the lemmas in `seeds` count as added before.
  void startOver(Seeds& seeds);

  /// Adds each lemma again for the sibling instances: a lemma about `lane[0].` is tried on `lane[1].` and so on.
  void addSiblingLemmas(Seeds& seeds);

  /// The circuit's own findings, in a form that outlives it.
  [[nodiscard]] Hints detach(Seeds seeds) const;

 private:
  [[nodiscard]] NodeMap matchLatches(const Hints& hints) const;
  void addIfNew(Clause clause, Seeds& seeds);

  const Circuit& circuit_;
  bool byShape_;
  Hints own_;
  std::unordered_map<uint64_t, Lit> latchByName_;
  std::unordered_map<uint64_t, uint32_t> inputByName_;
  std::unordered_set<uint64_t> added_;
};

}  // namespace cohort
