#include "engines/reduce/needed_logic.hpp"

#include "core/circuit/cone.hpp"
#include "engines/sat/unroller.hpp"

namespace cohort {
namespace {

constexpr size_t maxSteps = 20;

}  // namespace

std::vector<std::vector<uint64_t>> findNeededLatches(const Circuit& circuit, std::span<const Lit> targets,
                                                     const Budget& budget) {
  Circuit switched;
  NodeMap map(circuit.size());
  std::vector<Lit> states;
  std::vector<Lit> switches;
  for (const Input& input : circuit.inputs) map.set(input.lit, switched.addInput({}));
  for (const Latch& latch : circuit.latches) {
    states.push_back(switched.addLatch({}, latch.init));
    switches.push_back(switched.addLatch({}, Init::Free));
    map.set(latch.lit, switched.makeMux(switches.back(), states.back(), switched.addInput({})));
  }
  const auto copy = [&](Lit lit) { return copyLogic(circuit, lit, switched, map); };
  for (size_t i = 0; i < states.size(); ++i) switched.setNext(states[i], copy(circuit.latches[i].next));
  for (const Assumption& assumption : circuit.assumptions) switched.assumptions.push_back({copy(assumption.lit)});
  std::vector<Lit> roots;
  for (const Lit target : targets) roots.push_back(copy(target));

  const LutNetwork network(switched, roots);
  Unroller runs(network, FirstState::Initial);
  for (Lit& lit : switches) lit = runs.at(lit, 0);
  std::vector<std::vector<uint64_t>> needed(targets.size(), std::vector<uint64_t>((states.size() + 63) / 64));
  for (size_t step = 0; step < maxSteps && !budget.spent() && !runs.isFull(); ++step) {
    runs.addAssumptions(step);
    for (size_t target = 0; target < roots.size() && !budget.spent(); ++target) {
      switches.push_back(runs.at(roots[target], step));
      const bool refuted = runs.solver().solve(switches, budget) == SatAnswer::Unsatisfiable;
      switches.pop_back();
      for (size_t i = 0; refuted && i < switches.size(); ++i)
        needed[target][i / 64] |= uint64_t{runs.solver().inCore(switches[i])} << i % 64;
    }
  }
  return needed;
}

}  // namespace cohort
