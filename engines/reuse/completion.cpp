#include "engines/reuse/completion.hpp"

#include "engines/sat/unroller.hpp"

namespace cohort {
namespace {

constexpr int conflictsPerTry = 100;
constexpr int triesPerTarget = 6;

void complete(Board& board, Unroller& runs, Lit target, const Trace& trace, size_t lastStep, const Budget& budget) {
  const Circuit& circuit = board.circuit();
  std::vector<Lit> assumptions{runs.at(target, lastStep)};
  for (size_t step = 0; step <= lastStep; ++step)
    for (const Assumption& assumption : circuit.assumptions) assumptions.push_back(runs.at(assumption.lit, step));
  const auto required = std::ssize(assumptions);
  for (size_t step = 0; step <= lastStep; ++step)
    for (size_t i = 0; i < circuit.inputs.size(); ++i)
      assumptions.push_back(runs.at(circuit.inputs[i].lit ^ !trace.steps[step][i], step));
  for (int attempt = 0; attempt < triesPerTarget; ++attempt) {
    const SatAnswer answer = runs.solver().solve(assumptions, budget, conflictsPerTry);
    if (answer == SatAnswer::Satisfiable) board.postTrace(runs.trace(lastStep + 1), Origin::Replayed);
    if (answer != SatAnswer::Unsatisfiable) return;
    const auto kept = std::remove_if(assumptions.begin() + required, assumptions.end(),
                                     [&](Lit lit) { return runs.solver().inCore(lit); });
    if (kept == assumptions.end()) return;
    assumptions.erase(kept, assumptions.end());
  }
}

}  // namespace

void completeTraces(Board& board, const LutNetwork& network, const Seeds& seeds, const Budget& budget) {
  Unroller runs(network, FirstState::Initial);
  std::vector<bool> tried(board.targets().size());
  for (const auto& [target, trace, step] : seeds.aims) {
    if (tried[target] || !board.isOpen(target) || budget.spent() || step * network.circuit().size() > 2'000'000)
      continue;
    tried[target] = true;
    complete(board, runs, board.targets()[target], seeds.traces[trace], step, budget);
  }
}

}  // namespace cohort
