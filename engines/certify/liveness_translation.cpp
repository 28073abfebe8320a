#include "engines/certify/liveness_translation.hpp"

#include <algorithm>

#include "core/circuit/cone.hpp"
#include "core/circuit/simulator.hpp"
#include "engines/certify/certifier.hpp"

namespace cohort {

std::vector<Lit> recurringConditions(const Circuit& circuit, const Property* property) {
  std::vector<Lit> conditions = property ? property->recurring : std::vector<Lit>{};
  for (const Assumption& fair : circuit.fairness) conditions.push_back(fair.lit);
  std::erase(conditions, trueLit);
  if (conditions.empty()) conditions.push_back(trueLit);
  return conditions;
}

std::vector<Latch> loopLatches(const Circuit& circuit, std::span<const Lit> conditions) {
  std::vector<Lit> roots = circuit.assumptionLits();
  roots.insert(roots.end(), conditions.begin(), conditions.end());
  const std::vector<bool> cone = coneOf(circuit, roots, Reach::Sequential);
  std::vector<Latch> latches = circuit.latches;
  std::erase_if(latches, [&](const Latch& latch) { return !cone[latch.lit.node()]; });
  return latches;
}

CountingTranslation::CountingTranslation(const Circuit& original, std::vector<Lit> conditions)
    : circuit_(original), conditions_(std::move(conditions)) {}

Lit CountingTranslation::stage(size_t index) {
  while (stages_.size() <= index) {
    const Lit moves =
        circuit_.makeAnd(stages_.empty() ? trueLit : stages_.back(), conditions_[stages_.size() % conditions_.size()]);
    const Lit latch = circuit_.addLatch("$stage" + std::to_string(stages_.size()), Init::Zero);
    circuit_.setNext(latch, circuit_.makeOr(latch, moves));
    stages_.push_back(latch);
  }
  return stages_[index];
}

LoopTranslation::LoopTranslation(const Circuit& original, std::span<const Lit> conditions) : circuit(original) {
  const Lit saved = circuit.addLatch("$saved", Init::Zero);
  const Lit inLoop = circuit.makeOr(saved, circuit.addInput("$save"));
  circuit.setNext(saved, inLoop);
  std::vector<Lit> closes{saved};
  for (const Latch& latch : loopLatches(original, conditions)) {
    const Lit copy = circuit.addLatch(latch.name + "$saved", Init::Zero);
    circuit.setNext(copy, circuit.makeMux(saved, copy, circuit.makeAnd(inLoop, latch.lit)));
    closes.push_back(circuit.makeEqual(copy, latch.lit));
  }
  for (const Lit condition : conditions) {
    closes.push_back(circuit.addLatch("$seen" + std::to_string(closes.size()), Init::Zero));
    circuit.setNext(closes.back(), circuit.makeOr(closes.back(), circuit.makeAnd(inLoop, condition)));
  }
  target = circuit.makeAll(closes);
}

void certifyLasso(const Circuit& circuit, const Trace& trace, std::span<const Lit> conditions) {
  if (!trace.loop || *trace.loop >= trace.steps.size()) throw InternalError("the certifier found no loop in a lasso");
  const ReachClaim lasts{trueLit, trace.steps.size() - 1};
  certifyTrace(circuit, trace, {&lasts, 1});
  const std::vector<Latch> latches = loopLatches(circuit, conditions);
  std::vector<Lit> missing(conditions.begin(), conditions.end());
  std::vector<Lanes> start;
  Simulator simulator(circuit);
  for (size_t step = 0; step < trace.steps.size(); ++step) {
    simulator.play(trace, step);
    for (size_t i = 0; step == *trace.loop && i < latches.size(); ++i) start.push_back(simulator(latches[i].lit));
    if (step >= *trace.loop) std::erase_if(missing, [&](Lit condition) { return simulator(condition); });
  }
  if (!missing.empty()) throw InternalError("the certifier found that a lasso is not fair");
  if (!std::ranges::equal(latches, start, {}, [&](const Latch& latch) { return simulator(latch.next); }))
    throw InternalError("the certifier found that a lasso does not close");
}

}  // namespace cohort
