#include "app/runner/inspect.hpp"

#include "app/runner/hint_pool.hpp"
#include "app/runner/models.hpp"
#include "app/runner/verilog_models.hpp"
#include "core/base/text.hpp"
#include "engines/certify/inductive_targets.hpp"
#include "engines/portfolio/properties.hpp"

namespace cohort {
namespace {

size_t findProperty(const Circuit& circuit, const std::string& wanted) {
  std::vector<std::string> names;
  std::vector<size_t> matching;
  for (const Property& property : circuit.properties) {
    if (property.name == wanted) return names.size();  // a C assertion's name may have * and ? in it
    if (matchesGlob(wanted, property.name)) matching.push_back(names.size());
    names.push_back(property.name);
  }
  if (matching.empty()) throw InputError("this variant has no property '" + wanted + "'" + suggestion(wanted, names));
  if (matching.size() > 1)
    throw InputError("'" + wanted + "' matches " + counted(matching.size(), "property", "properties") + "; name one");
  return matching[0];
}

/// An assertion may only be provable together with the others.
PropertyFindings findEvidence(const Circuit& circuit, size_t wanted, Seeds seeds, const SolveOptions& options,
                              const Budget& budget) {
  const auto alone = [&](const Budget& limit) { return solveProperties(circuit, {wanted}, seeds, options, limit); };
  if (circuit.properties.size() == 1 || circuit.program || circuit.properties[wanted].kind == PropertyKind::Live)
    return alone(budget);
  std::vector<Lit> targets{circuit.properties[wanted].target};
  for (const Property& other : circuit.properties)
    if (other.kind == PropertyKind::Assert) targets.push_back(other.target);
  const Budget whole = budget.slice(options.secondsPerTarget);
  for (double turn = 10 * quickLookSeconds(circuit);; turn *= 4) {
    PropertyFindings findings = alone(whole.slice(turn));
    if (findings.results[0].status != Status::Open || whole.spent()) return findings;
    InductiveTargets together = certifyByInduction(circuit, targets, {}, {turn / 2}, whole);
    if (std::ranges::count(together.proved, 0))
      return {{{{Status::Unreachable, Origin::Reused}}, {}, std::move(together.invariant)}};
    seeds.frames = std::move(findings.frames);
  }
}

}  // namespace

Inspection inspect(const Project& project, const std::vector<Variant>& variants, size_t variant,
                   const std::string& property, Store& store, const SolveOptions& options, const StopFlag& stop) {
  const Budget budget(&stop);
  const auto models = openModels(project, {variants[variant]}, &store, options.techniques);
  Inspection found{models->prepare({variants[variant]}, budget)[0].make(true)};
  found.property = findProperty(found.circuit, property);
  const Neighbourhood neighbourhood(project, variants);
  HintMatcher matcher(found.circuit, true);
  Seeds seeds = HintPool(project, variants, neighbourhood, store, options.techniques).seedsFor(variant, matcher);
  seeds.aims.clear();
  PropertyFindings findings = findEvidence(found.circuit, found.property, seeds, options, budget);
  found.result = findings.results[0];
  found.invariant = std::move(findings.invariant);
  if (findings.liveness) {
    // The proof is about the translation, which has all the nodes of the circuit.
    found.circuit = std::move(findings.liveness->circuit);
    found.circuit.fairness.clear();
    found.invariant = std::move(findings.liveness->invariant);
    Property& proved = found.circuit.properties[found.property];
    proved = {proved.name, PropertyKind::Assert, findings.liveness->target, trueLit, {}, proved.position};
  }
  if (found.result.status != Status::Reached) return found;
  found.trace = readableTrace(found.circuit, found.circuit.properties[found.property],
                              std::move(findings.traces[found.result.trace]), found.result.depth, budget);
  found.result.depth = static_cast<uint32_t>(found.trace.steps.size() - 1);
  return found;
}

BenchDesign benchDesignOf(const Project& project, const Variant& variant) {
  if (project.language() != Language::Verilog) throw InputError("only a Verilog design can have a test bench");
  const VerilogModels models(project, {variant}, nullptr, {});
  return {models.topOf(variant), models.parametersOf(variant), models.definesOf(variant)};
}

std::vector<Outcome> listProperties(const Project& project, const std::vector<Variant>& variants,
                                    const StopFlag& stop) {
  const auto models = openModels(project, variants, nullptr, {});
  std::vector<Outcome> outcomes;
  while (outcomes.size() < variants.size()) {
    const auto batch =
        std::span(variants).subspan(outcomes.size(), std::min(models->batchSize(), variants.size() - outcomes.size()));
    const size_t first = outcomes.size();
    outcomes.resize(first + batch.size());
    for (const auto& [make, members] : models->prepare({batch.begin(), batch.end()}, Budget(&stop))) {
      Outcome outcome;
      try {
        const Circuit circuit = make(false);
        for (const Property& property : circuit.properties) outcome.results.push_back({property.name});
      } catch (const InputError& error) {
        outcome.error = error.what();
      }
      for (const size_t member : members) outcomes[first + member] = outcome;
    }
  }
  return outcomes;
}

}  // namespace cohort
