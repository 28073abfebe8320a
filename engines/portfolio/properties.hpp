#pragma once
#include "core/circuit/outcome.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort {

/// That a target of a liveness translation is unreachable.
struct LivenessProof {
  Circuit circuit;
  Lit target;
  Invariant invariant;
};

struct PropertyFindings : Findings {
  std::optional<LivenessProof> liveness;  // of the last Live property that was proved
};

/// Like `solve`, for some of the circuit's properties. A Live one is also reached by a lasso.
PropertyFindings solveProperties(const Circuit& circuit, const std::vector<size_t>& properties, const Seeds& seeds,
                                 const SolveOptions& options, const Budget& budget);

/// The targets that these results, one per property, have certified as unreachable.
std::vector<Lit> settledTargets(const Circuit& circuit, std::span<const PairResult> results);

/// Time enough for replay, lemmas and the easiest searches.
inline double quickLookSeconds(const Circuit& circuit) { return 0.03 + 3e-6 * circuit.size(); }

/// The trace of a property, shortened and made quiet as far as a moment allows, and certified again. `step` is its
/// last.
Trace readableTrace(const Circuit& circuit, const Property& property, Trace trace, size_t step, const Budget& budget);

/// Whether some endless run has every condition infinitely often. There is one result, and its trace is a lasso.
PropertyFindings solveLiveness(const Circuit& circuit, const std::vector<Lit>& conditions, const Seeds& seeds,
                               const SolveOptions& options, const Budget& budget);

}  // namespace cohort
