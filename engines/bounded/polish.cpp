#include "engines/bounded/polish.hpp"

#include <algorithm>

#include "core/circuit/cone.hpp"
#include "engines/sat/unroller.hpp"

namespace cohort {
namespace {

/// Gives up as few of the wishes as it can, and leaves a model that grants the others. They come dearest first.
bool grant(Cadical& solver, Lit goal, std::vector<Lit> wishes, const Budget& budget) {
  wishes.insert(wishes.begin(), goal);
  std::vector<Lit> dropped;
  for (SatAnswer answer; (answer = solver.solve(wishes, budget)) != SatAnswer::Satisfiable;) {
    if (answer == SatAnswer::Undecided) return false;
    const auto last = std::find_if(wishes.rbegin(), wishes.rend() - 1, [&](Lit wish) { return solver.inCore(wish); });
    if (last == wishes.rend() - 1) return false;
    dropped.push_back(*last);
    wishes.erase(last.base() - 1);
  }
  // A core need not be minimal, so some were given up for nothing.
  for (const Lit wish : dropped) {
    wishes.push_back(wish);
    if (budget.spent() || solver.solve(wishes, budget) != SatAnswer::Satisfiable) wishes.pop_back();
  }
  return solver.solve(wishes, budget.uncapped()) == SatAnswer::Satisfiable;
}

}  // namespace

Trace polishTrace(const Circuit& circuit, Lit target, Trace trace, double seconds, const Budget& whole) {
  const Budget budget = whole.slice(seconds);
  const LutNetwork network(circuit, {target});
  Unroller runs(network, FirstState::Initial);
  Cadical& solver = runs.solver();
  const Budget forLength = whole.slice(seconds / 2);
  size_t last = 0;
  for (;; ++last) {
    if (runs.isFull()) return trace;
    runs.addAssumptions(last);
    const Lit goal = runs.at(target, last);
    if (last + 1 == trace.steps.size()) break;
    if (forLength.spent() || solver.solve({&goal, 1}, forLength) != SatAnswer::Satisfiable) continue;
    trace = runs.trace(last + 1);
    break;
  }

  std::vector<Lit> roots = circuit.assumptionLits();
  roots.push_back(target);
  const std::vector<bool> cone = coneOf(circuit, roots, Reach::Sequential);
  std::vector<Lit> wishes;
  for (size_t step = 1; step <= last; ++step) {
    for (const Input& input : circuit.inputs) {
      if (!cone[input.lit.node()]) continue;
      const Lit before = runs.at(input.lit, step - 1);
      const Lit now = runs.at(input.lit, step);
      wishes.push_back(solver.newVariable());
      solver.add({~wishes.back(), ~before, now});
      solver.add({~wishes.back(), before, ~now});
    }
  }
  for (const Input& input : circuit.inputs)
    if (cone[input.lit.node()]) wishes.push_back(~runs.at(input.lit, 0));
  for (const Latch& latch : circuit.latches)
    if (latch.init == Init::Free && cone[latch.lit.node()]) wishes.push_back(~runs.at(latch.lit, 0));
  return grant(solver, runs.at(target, last), std::move(wishes), budget) ? runs.trace(last + 1) : trace;
}

}  // namespace cohort
