#include "engines/reduce/dead_end.hpp"

#include "engines/bounded/random_walk.hpp"
#include "engines/reduce/reduction.hpp"
#include "engines/sat/unroller.hpp"

namespace cohort {
namespace {

constexpr size_t maxSteps = 10'000;
constexpr size_t maxGateEvaluations = 1'000'000;
constexpr size_t patience = 12;

/// How far to look for a dead end, if random runs get stuck without any coming to rest in a state.
std::optional<size_t> stuckAfter(const Circuit& circuit) {
  RandomWalk walk(circuit, 3);
  const Trace idle = blankTrace(circuit, patience);
  walk.restart({&idle, 1});
  size_t stuckFor = 0;
  for (size_t step = 0; step < std::clamp(maxGateEvaluations / circuit.size(), 4 * patience, maxSteps); ++step) {
    Lanes resting = walk.step();
    stuckFor = resting ? 0 : stuckFor + 1;
    if (stuckFor == patience) return step + 1;
    for (const Latch& latch : circuit.latches) resting &= ~(walk.values()(latch.lit) ^ walk.values()(latch.next));
    if (resting) break;
  }
  return std::nullopt;
}

}  // namespace

std::optional<size_t> findDeadEnd(const Circuit& circuit, const Budget& budget) {
  if (circuit.assumptions.empty()) return std::nullopt;
  const Reduction cone(circuit, {}, {});
  const auto horizon = stuckAfter(cone.circuit());
  if (!horizon) return std::nullopt;
  const LutNetwork network(cone.circuit(), {});
  Unroller runs(network, FirstState::Initial);
  for (size_t step = 0; step < *horizon && !runs.isFull(); ++step) {
    runs.addAssumptions(step);
    const SatAnswer answer = runs.solver().solve({}, budget);
    if (answer == SatAnswer::Unsatisfiable) return step + 1;
    if (answer == SatAnswer::Undecided) break;
  }
  return std::nullopt;
}

std::vector<size_t> blameForDeadEnd(const Circuit& circuit, size_t length, const Budget& budget) {
  const LutNetwork network(circuit, {});
  Unroller runs(network, FirstState::Initial);
  Cadical& solver = runs.solver();
  std::vector<Lit> switches;
  for (const Assumption& assumption : circuit.assumptions) {
    switches.push_back(solver.newVariable());
    for (size_t step = 0; step < length; ++step) solver.add({~switches.back(), runs.at(assumption.lit, step)});
  }
  std::vector<Lit> needed = switches;
  for (const Lit spare : switches) {
    std::vector<Lit> others = needed;
    if (!std::erase(others, spare) || solver.solve(others, budget) != SatAnswer::Unsatisfiable) continue;
    std::erase_if(needed = others, [&](Lit lit) { return !solver.inCore(lit); });
  }
  std::vector<size_t> blamed;
  for (size_t i = 0; i < switches.size(); ++i)
    if (std::ranges::count(needed, switches[i])) blamed.push_back(i);
  return blamed;
}

}  // namespace cohort
