#include "app/runner/ltl_implications.hpp"

#include "core/temporal/monitor.hpp"
#include "engines/portfolio/properties.hpp"

namespace cohort {
namespace {

constexpr double secondsPerPair = 0.1;

bool isLtlAssertion(const Property& property) {
  return property.kind != PropertyKind::Cover && property.claim && property.claim->bounds.empty() &&
         property.claim->disable.empty();
}

bool implies(const Claim& stronger, const Claim& weaker, const Budget& budget) {
  Circuit circuit;
  std::map<std::string, Lit> values{{"0", falseLit}, {"1", trueLit}};
  const auto inputsOf = [&](const Claim& claim) {
    MonitorInputs inputs;
    for (const Tokens& operand : claim.operands) {
      const auto [entry, isNew] = values.try_emplace(textOf(operand));
      if (isNew) entry->second = circuit.addInput(entry->first);
      inputs.operands.push_back(entry->second);
    }
    return inputs;
  };
  const MonitorInputs premise = inputsOf(stronger);
  const size_t before = values.size();
  const MonitorInputs conclusion = inputsOf(weaker);
  if (values.size() == before + weaker.operands.size()) return false;
  addMonitor(circuit, stronger, Role::Assume, premise, "stronger");
  addMonitor(circuit, weaker, Role::Assert, conclusion, "weaker");
  return solveProperties(circuit, {0}, {}, {}, budget.slice(secondsPerPair)).results[0].status == Status::Unreachable;
}

}  // namespace

std::vector<size_t> LtlImplications::strongerThan(const Circuit& circuit, size_t property, const Budget& budget) {
  std::vector<size_t> stronger;
  const Property& weaker = circuit.properties[property];
  if (!isLtlAssertion(weaker)) return stronger;
  const std::scoped_lock lock(mutex_);
  for (size_t i = 0; i < circuit.properties.size(); ++i) {
    const Property& other = circuit.properties[i];
    if (i == property || !isLtlAssertion(other)) continue;
    const auto [entry, isNew] = known_.try_emplace({other.claim.get(), weaker.claim.get()});
    if (isNew) entry->second = implies(*other.claim, *weaker.claim, budget);
    if (entry->second) stronger.push_back(i);
  }
  return stronger;
}

}  // namespace cohort
