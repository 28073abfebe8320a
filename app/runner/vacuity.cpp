#include "app/runner/vacuity.hpp"

#include <filesystem>

#include "engines/certify/certifier.hpp"
#include "engines/certify/inductive_targets.hpp"
#include "engines/certify/liveness_translation.hpp"
#include "engines/portfolio/properties.hpp"
#include "engines/reduce/dead_end.hpp"

namespace cohort {
namespace {

/// Short enough to let it finish when the run is being stopped.
constexpr double secondsForDeadEnd = 0.5;
/// For all the guards of a variant, on top of the time that their assertions took.
constexpr double secondsForGuards = 2;

void markVacuous(PairResult& result, uint32_t depth) {
  result.verdict = Verdict::Vacuous;
  result.depth = depth;
}

}  // namespace

std::optional<DeadEnd> markDeadEnd(const Circuit& circuit, std::vector<PairResult>& results, const Budget& budget) {
  // A duplicate that holds has had this search.
  const auto isSuspect = [](const PairResult& result) {
    return result.verdict == Verdict::Vacuous ? result.depth < noFairRun
                                              : result.verdict == Verdict::Holds && result.origin != Origin::Duplicate;
  };
  const auto isUnreachable = [](const PairResult& result) { return result.verdict == Verdict::Unreachable; };
  if (std::ranges::none_of(results, isSuspect) && !std::ranges::all_of(results, isUnreachable)) return std::nullopt;
  const auto length = findDeadEnd(circuit, Budget().slice(secondsForDeadEnd));
  if (!length) return std::nullopt;
  certifyDeadEnd(circuit, *length, budget.uncapped());
  DeadEnd found{static_cast<uint32_t>(*length - 1)};
  for (const size_t index : blameForDeadEnd(circuit, *length, Budget().slice(secondsForDeadEnd))) {
    const auto& [lit, name, position] = circuit.assumptions[index];
    const SourcePosition brief{std::filesystem::path(position.file).filename().string(), position.line};
    found.assumptions.push_back(position.line ? name + " (" + brief.text() + ")" : name);
  }
  for (PairResult& result : results)
    if (result.verdict == Verdict::Holds) markVacuous(result, found.steps);
  return found;
}

Seeds markUnexercised(const Circuit& circuit, std::vector<PairResult>& results, const std::vector<size_t>& members,
                      const Seeds& seeds, SolveOptions options, bool triesInduction, const Budget& budget) {
  std::map<Lit, std::vector<size_t>> guarded;
  std::vector<size_t> live;
  double seconds = secondsForGuards;
  for (const size_t member : members) {
    if (results[member].verdict != Verdict::Holds) continue;
    const Property& property = circuit.properties[member];
    seconds += results[member].seconds;
    if (property.guard == falseLit) markVacuous(results[member], guardNeverReached);
    if (!property.guard.isConstant()) guarded[property.guard].push_back(member);
    if (property.kind == PropertyKind::Live) live.push_back(member);
  }
  options.engine = EngineChoice::Auto;
  const Budget limit = budget.uncapped().slice(std::min(seconds, options.secondsPerTarget));
  Seeds learnt;
  const auto settle = [&](const std::vector<size_t>& affected, Status status, uint32_t depth) {
    for (const size_t member : affected) {
      if (results[member].verdict != Verdict::Holds) continue;
      if (status == Status::Unreachable) markVacuous(results[member], depth);
      // What a stopped run left half done must not be remembered as `holds`.
      if (status == Status::Open && budget.cancelled()) results[member].verdict = Verdict::Unknown;
    }
  };
  std::vector<Lit> guards;
  guards.reserve(guarded.size());
  for (const auto& entry : guarded) guards.push_back(entry.first);
  const auto search = [&](const Budget& slice) {
    if (guards.empty()) return;
    Findings found = solve(circuit, guards, seeds, options, slice);
    std::vector<Lit> open;
    std::vector<bool> isKept(found.traces.size());
    for (size_t i = 0; i < guards.size(); ++i) {
      const TargetResult& result = found.results[i];
      result.status == Status::Open ? open.push_back(guards[i])
                                    : settle(guarded[guards[i]], result.status, guardNeverReached);
      if (result.status != Status::Reached || isKept[result.trace]) continue;
      isKept[result.trace] = true;
      learnt.traces.push_back(std::move(found.traces[result.trace]));
    }
    for (InvariantStage& stage : found.invariant) std::ranges::move(stage.clauses, std::back_inserter(learnt.lemmas));
    guards = std::move(open);
  };
  if (triesInduction) search(limit.slice(quickLookSeconds(circuit)));
  if (triesInduction && !guards.empty()) {
    const std::vector<Lit> tried = guards;
    for (const size_t dead :
         certifyByInduction(circuit, tried, settledTargets(circuit, results), {4 * quickLookSeconds(circuit)}, limit)
             .proved) {
      settle(guarded[tried[dead]], Status::Unreachable, guardNeverReached);
      std::erase(guards, tried[dead]);
    }
  }
  search(limit);
  for (const Lit guard : guards) settle(guarded[guard], Status::Open, 0);
  if (!live.empty() && (!circuit.assumptions.empty() || !circuit.fairness.empty())) {
    PropertyFindings found = solveLiveness(circuit, recurringConditions(circuit, nullptr), seeds, options, limit);
    settle(live, found.results[0].status, noFairRun);
    std::ranges::move(found.traces, std::back_inserter(learnt.traces));
  }
  return learnt;
}

}  // namespace cohort
