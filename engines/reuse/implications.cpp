#include "engines/reuse/implications.hpp"

#include <algorithm>

#include "core/base/hash.hpp"
#include "engines/sat/step_solver.hpp"

namespace cohort {

std::vector<std::vector<size_t>> findImplications(const Board& board, const LutNetwork& network, const Budget& budget) {
  const Circuit& circuit = board.circuit();
  const std::vector<size_t> open = board.openTargets();
  const std::vector<Lit>& targets = board.targets();
  std::vector<std::vector<size_t>> weaker(targets.size());
  const auto solver = makeConeSolver(network, FrameNesting::Nested);
  Simulator simulator(circuit);
  Random random;
  // Open leaves of a model may take any value, so one model rules out most candidates.
  const auto keepThoseTrueInModel = [&](std::vector<size_t>& candidates) {
    for (uint32_t node = 1; node < circuit.size(); ++node) {
      if (circuit.isGate(node)) continue;
      const int8_t value = solver->model()[Lit::of(node).code];
      simulator.set(Lit::of(node), value ? spread(value > 0) : random.next());
    }
    simulator.evaluate();
    std::erase_if(candidates, [&](size_t other) { return simulator(targets[other]) != allLanes; });
  };
  try {
    for (const size_t target : open) {
      if (budget.spent() || !solver->satisfiable({everyLevel, {&targets[target], 1}}, budget)) continue;
      std::vector<size_t> candidates = open;
      std::erase(candidates, target);
      keepThoseTrueInModel(candidates);
      while (!candidates.empty()) {
        const size_t other = candidates.back();
        candidates.pop_back();
        const std::array<Lit, 2> apart{targets[target], ~targets[other]};
        solver->satisfiable({everyLevel, apart}, budget) ? keepThoseTrueInModel(candidates)
                                                         : weaker[other].push_back(target);
      }
    }
  } catch (const Interrupted&) {
    // Those found so far stand.
  }
  return weaker;
}

}  // namespace cohort
