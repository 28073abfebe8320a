#include "engines/reuse/trimming.hpp"

#include "engines/common/cubes.hpp"
#include "engines/common/inductive_subset.hpp"

namespace cohort {

bool isOverLatches(const Circuit& circuit, const Clause& clause) {
  return std::ranges::all_of(clause,
                             [&](Lit lit) { return lit.node() < circuit.size() && circuit.isLatch(lit.node()); });
}

bool isOverLatches(const Circuit& circuit, const InvariantStage& stage) {
  const auto overLatches = [&](const Clause& clause) { return isOverLatches(circuit, clause); };
  return stage.depth == 1 && stage.gates.empty() &&
         std::all_of(stage.clauses.begin(), stage.clauses.end(), overLatches);
}

std::vector<Clause> trimInvariant(const LutNetwork& network, const std::vector<Clause>& clauses,
                                  std::span<const Lit> targets, const Budget& budget) {
  Stepper stepper(network, FrameNesting::Nested);
  stepper.setBudget(budget);
  InductiveSubset subset(stepper,
                         [](size_t) { throw InternalError("an engine posted a lemma that is not inductive"); });
  for (const Clause& clause : clauses)
    subset.addCandidate(negated(clause), stepper.solver().addLemma(clause, trialLevel));
  subset.exclude(targets);
  std::vector<Clause> needed;
  for (const size_t candidate : subset.needed()) needed.push_back(clauses[candidate]);
  return needed;
}

}  // namespace cohort
