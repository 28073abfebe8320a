#include "engines/liveness/lasso.hpp"

#include <algorithm>
#include <unordered_map>

#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

constexpr size_t laneCount = 64;

struct Walk {
  const Trace& trace;
  std::unordered_map<std::vector<bool>, uint32_t> firstVisits;
  std::vector<uint32_t> metBefore;  // per condition, one more than the last step in which it was true
};

std::optional<Trace> findInLanes(const Circuit& circuit, std::span<const Latch> latches,
                                 std::span<const Lit> conditions, std::span<const Trace> traces) {
  std::vector<Walk> walks;
  for (const Trace& trace : traces) walks.push_back({trace, {}, std::vector<uint32_t>(conditions.size())});
  const auto gathered = [&](const auto& bitOf) {
    Lanes lanes = 0;
    for (size_t lane = 0; lane < walks.size(); ++lane) lanes |= Lanes{bitOf(walks[lane].trace)} << lane;
    return lanes;
  };
  Simulator simulator(circuit);
  for (size_t i = 0; i < circuit.latches.size(); ++i)
    if (circuit.latches[i].init == Init::Free)
      simulator.set(circuit.latches[i].lit, gathered([&](const Trace& trace) -> bool { return trace.initial[i]; }));
  std::vector<bool> state(latches.size());
  Lanes alive = gathered([](const Trace&) { return true; });
  for (uint32_t step = 0; alive; ++step) {
    for (size_t lane = 0; lane < walks.size(); ++lane) {
      if (!(alive >> lane & 1)) continue;
      for (size_t i = 0; i < latches.size(); ++i) state[i] = simulator(latches[i].lit) >> lane & 1;
      const uint32_t first = walks[lane].firstVisits.try_emplace(state, step).first->second;
      if (first >= std::ranges::min(walks[lane].metBefore)) continue;
      Trace lasso = walks[lane].trace;
      lasso.initial.resize(circuit.latches.size());
      lasso.steps.resize(step);
      for (std::vector<bool>& inputs : lasso.steps) inputs.resize(circuit.inputs.size());
      lasso.loop = first;
      return lasso;
    }
    for (size_t i = 0; i < circuit.inputs.size(); ++i)
      simulator.set(circuit.inputs[i].lit,
                    gathered([&](const Trace& trace) { return step < trace.steps.size() && trace.steps[step][i]; }));
    simulator.evaluate();
    alive &= simulator.assumptionsHold() & gathered([&](const Trace& trace) { return step < trace.steps.size(); });
    for (size_t i = 0; i < conditions.size(); ++i)
      for (size_t lane = 0; lane < walks.size(); ++lane)
        if (simulator(conditions[i]) >> lane & 1) walks[lane].metBefore[i] = step + 1;
    simulator.advance();
  }
  return std::nullopt;
}

}  // namespace

std::optional<Trace> findLasso(const Circuit& circuit, std::span<const Latch> latches, std::span<const Lit> conditions,
                               std::span<const Trace> traces) {
  for (size_t first = 0; first < traces.size(); first += laneCount)
    if (auto lasso = findInLanes(circuit, latches, conditions,
                                 traces.subspan(first, std::min(laneCount, traces.size() - first))))
      return lasso;
  return std::nullopt;
}

}  // namespace cohort
