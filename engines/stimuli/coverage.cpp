#include "engines/stimuli/coverage.hpp"

#include <bit>
#include <queue>

#include "core/circuit/simulator.hpp"

namespace cohort::stimuli {
namespace {

void runTogether(const Circuit& circuit, std::span<const Trace> tests, std::span<Hits> hits, const Budget& budget) {
  const auto across = [&](Lanes lanes, const auto& isSet) {
    Lanes value = 0;
    for (; lanes; lanes &= lanes - 1) value |= Lanes{isSet(tests[std::countr_zero(lanes)])} << std::countr_zero(lanes);
    return value;
  };
  Simulator simulator(circuit);
  Lanes running = allLanes >> (64 - tests.size());
  for (size_t i = 0; i < circuit.latches.size(); ++i)
    if (circuit.latches[i].init == Init::Free)
      simulator.set(circuit.latches[i].lit, across(running, [&](const Trace& test) { return test.initial[i]; }));
  std::vector<Lanes> met(circuit.properties.size());
  for (uint32_t step = 0; (running = across(running, [&](const Trace& test) { return step < test.steps.size(); }));
       ++step) {
    budget.throwIfOverdue();
    for (size_t i = 0; i < circuit.inputs.size(); ++i)
      simulator.set(circuit.inputs[i].lit, across(running, [&](const Trace& test) { return test.steps[step][i]; }));
    simulator.evaluate();
    running &= simulator.assumptionsHold();
    for (uint32_t goal = 0; goal < met.size(); ++goal) {
      Lanes fresh = simulator(circuit.properties[goal].target) & running & ~met[goal];
      for (met[goal] |= fresh; fresh; fresh &= fresh - 1) hits[std::countr_zero(fresh)].push_back({goal, step});
    }
    simulator.advance();
  }
}

}  // namespace

std::vector<Hits> hitsOf(const Circuit& circuit, const std::vector<Trace>& tests, const Budget& budget) {
  std::vector<Hits> hits(tests.size());
  for (size_t first = 0; first < tests.size(); first += 64) {
    const size_t count = std::min<size_t>(64, tests.size() - first);
    runTogether(circuit, std::span(tests).subspan(first, count), std::span(hits).subspan(first, count), budget);
  }
  return hits;
}

void keepFewest(std::vector<Hits>& hits, const std::vector<bool>& preferred, size_t goals) {
  // A test's gain only ever falls, so one that is still on top after a recount is the best.
  std::priority_queue<std::tuple<bool, size_t, size_t>> queue;
  for (size_t test = 0; test < hits.size(); ++test) queue.emplace(preferred[test], hits[test].size(), test);
  std::vector<bool> covered(goals);
  while (!queue.empty()) {
    const auto [isPreferred, gain, test] = queue.top();
    queue.pop();
    std::erase_if(hits[test], [&](const Hit& hit) { return covered[hit.goal]; });
    if (hits[test].size() < gain) {
      queue.emplace(isPreferred, hits[test].size(), test);
    } else {
      for (const Hit& hit : hits[test]) covered[hit.goal] = true;
    }
  }
}

}  // namespace cohort::stimuli
