#include "engines/portfolio/properties.hpp"

namespace cohort {

Findings solveProperties(const Circuit& circuit, const std::vector<size_t>& properties, const Seeds& seeds,
                         const SolveOptions& options, const Budget& budget) {
  std::vector<Lit> targets(properties.size());
  for (size_t i = 0; i < properties.size(); ++i) targets[i] = circuit.properties[properties[i]].target;
  return solve(circuit, targets, seeds, options, budget);
}

}  // namespace cohort
