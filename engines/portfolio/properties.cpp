// For liveness, k-liveness and liveness-to-safety take turns of growing length. The first is better at proofs, the
// second at lassos; each turn starts from the frames that the one before left.
#include "engines/portfolio/properties.hpp"

#include "engines/bounded/polish.hpp"
#include "engines/certify/certifier.hpp"
#include "engines/liveness/lasso.hpp"
#include "engines/liveness/stage_lemmas.hpp"

namespace cohort {
namespace {

constexpr double firstTurnSeconds = 0.02;
constexpr double secondsToPolish = 1;
constexpr size_t maxStages = 20'000;

class LivenessSearch {
 public:
  LivenessSearch(const Circuit& circuit, const std::vector<Lit>& conditions, const Seeds& seeds, SolveOptions options)
      : circuit_(circuit),
        conditions_(conditions),
        latches_(loopLatches(circuit, conditions)),
        seeds_(seeds),
        options_(std::move(options)),
        counting_(circuit, conditions) {
    findings_.results.resize(1);
  }

  PropertyFindings run(const Budget& budget) {
    if (closeLoop(seeds_.traces, Origin::Replayed)) return std::move(findings_);
    countingSeeds_.lemmas = loopSeeds_.lemmas = seeds_.lemmas;
    stage_ = std::max(conditions_.size() - 1, adoptStageLemmas(seeds_.frames, counting_, countingSeeds_.lemmas));
    origin_ = countingSeeds_.lemmas.size() > seeds_.lemmas.size() ? Origin::Repaired : Origin::Solved;
    for (double turn = firstTurnSeconds; !budget.spent(); turn *= 2)
      if (count(budget.slice(turn)) || lookForLoop(budget.slice(turn))) break;
    return std::move(findings_);
  }

 private:
  bool closeLoop(std::span<const Trace> traces, Origin origin) {
    std::optional<Trace> lasso = findLasso(circuit_, latches_, conditions_, traces);
    if (!lasso) return false;
    certifyLasso(circuit_, *lasso, conditions_);
    findings_.results[0] = {Status::Reached, origin, static_cast<uint32_t>(lasso->steps.size() - 1)};
    findings_.traces.push_back(std::move(*lasso));
    return true;
  }

  Findings attempt(const Circuit& translation, Lit target, Seeds& seeds, const Budget& turn) {
    Findings found = solve(translation, {target}, seeds, options_, turn);
    if (!found.frames.empty()) seeds.frames = std::move(found.frames);
    findings_.counts += found.counts;
    if (found.results[0].status != Status::Unreachable) return found;
    findings_.results[0] = {Status::Unreachable, found.results[0].origin == Origin::Reused ? Origin::Reused : origin_};
    findings_.liveness = {translation, target, found.invariant};
    return found;
  }

  bool count(const Budget& turn) {
    while (stage_ < maxStages && !turn.spent()) {
      const Lit target = counting_.stage(stage_);
      const Findings found = attempt(counting_.circuit(), target, countingSeeds_, turn);
      if (found.results[0].status == Status::Open) break;
      if (found.results[0].status == Status::Reached && !closeLoop(found.traces, Origin::Solved)) {
        stage_ += conditions_.size() + stage_ / 2;
        continue;
      }
      if (findings_.liveness) findings_.frames = toStageLemmas(circuit_, counting_, found.invariant);
      return true;
    }
    return false;
  }

  bool lookForLoop(const Budget& turn) {
    if (!loop_) loop_.emplace(circuit_, conditions_);
    const Findings found = attempt(loop_->circuit, loop_->target, loopSeeds_, turn);
    const TargetResult& result = found.results[0];
    if (result.status == Status::Open) findings_.results[0].depth = std::max(findings_.results[0].depth, result.depth);
    if (result.status == Status::Reached && !closeLoop(found.traces, Origin::Solved))
      throw InternalError("a trace of the liveness translation has no lasso");
    return result.status != Status::Open;
  }

  const Circuit& circuit_;
  const std::vector<Lit>& conditions_;
  std::vector<Latch> latches_;
  const Seeds& seeds_;
  SolveOptions options_;
  CountingTranslation counting_;
  size_t stage_ = 0;
  std::optional<LoopTranslation> loop_;
  Seeds countingSeeds_;
  Seeds loopSeeds_;
  Origin origin_ = Origin::Solved;
  PropertyFindings findings_;
};

}  // namespace

PropertyFindings solveLiveness(const Circuit& circuit, const std::vector<Lit>& conditions, const Seeds& seeds,
                               const SolveOptions& options, const Budget& budget) {
  return LivenessSearch(circuit, conditions, seeds, options).run(budget.slice(options.secondsPerTarget));
}

std::vector<Lit> settledTargets(const Circuit& circuit, std::span<const PairResult> results) {
  std::vector<Lit> targets;
  for (size_t i = 0; i < results.size(); ++i)
    if (results[i].verdict == Verdict::Holds || results[i].verdict == Verdict::Vacuous ||
        results[i].verdict == Verdict::Unreachable)
      targets.push_back(circuit.properties[i].target);
  return targets;
}

Trace readableTrace(const Circuit& circuit, const Property& property, Trace trace, size_t step, const Budget& budget) {
  if (!trace.loop) {
    trace.steps.resize(step + 1);
    trace = polishTrace(circuit, property.target, std::move(trace), secondsToPolish, budget);
    const ReachClaim claim{property.target, trace.steps.size() - 1};
    certifyTrace(circuit, trace, {&claim, 1});
    return trace;
  }
  const std::vector<Lit> conditions = recurringConditions(circuit, &property);
  const LoopTranslation loop(circuit, conditions);
  // The translation sees the loop close one step later.
  const Trace polished =
      polishTrace(loop.circuit, loop.target, blankTrace(loop.circuit, step + 2), secondsToPolish, budget);
  trace = findLasso(circuit, loopLatches(circuit, conditions), conditions, {&polished, 1}).value_or(trace);
  certifyLasso(circuit, trace, conditions);
  return trace;
}

PropertyFindings solveProperties(const Circuit& circuit, const std::vector<size_t>& properties, const Seeds& seeds,
                                 const SolveOptions& options, const Budget& budget) {
  std::vector<Lit> targets(properties.size());
  for (size_t i = 0; i < properties.size(); ++i) targets[i] = circuit.properties[properties[i]].target;
  PropertyFindings findings{solve(circuit, targets, seeds, options, budget)};
  for (size_t i = 0; i < properties.size(); ++i) {
    const Property& property = circuit.properties[properties[i]];
    if (property.kind != PropertyKind::Live || findings.results[i].status != Status::Unreachable) continue;
    PropertyFindings endless = solveLiveness(circuit, recurringConditions(circuit, &property), seeds, options, budget);
    findings.results[i] = endless.results[0];
    findings.results[i].trace = static_cast<uint32_t>(findings.traces.size());
    findings.traces.insert(findings.traces.end(), endless.traces.begin(), endless.traces.end());
    findings.frames.insert(findings.frames.end(), endless.frames.begin(), endless.frames.end());
    findings.counts += endless.counts;
    if (endless.liveness) findings.liveness = std::move(endless.liveness);
  }
  return findings;
}

}  // namespace cohort
