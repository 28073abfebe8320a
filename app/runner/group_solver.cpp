#include "app/runner/group_solver.hpp"

#include <algorithm>
#include <unordered_map>

#include "app/runner/vacuity.hpp"
#include "engines/portfolio/properties.hpp"
#include "engines/reduce/needed_logic.hpp"
#include "engines/reuse/trimming.hpp"

namespace cohort {
namespace {

/// The share of one property's time limit that a group gets before it is split, and each part after.
constexpr double shareBeforeSplit = 0.25;
constexpr double shareForAnalysis = 0.02;
constexpr size_t minPropertiesToInduct = 4;
constexpr unsigned shallowInduction = 2;
constexpr unsigned deepInduction = 20;
constexpr double secondsPerInductionTarget = 0.02;

Verdict verdictOf(PropertyKind kind, Status status) {
  if (status == Status::Open) return Verdict::Unknown;
  if (kind == PropertyKind::Cover) return status == Status::Reached ? Verdict::Covered : Verdict::Unreachable;
  return status == Status::Reached ? Verdict::Fails : Verdict::Holds;
}

std::vector<Aim> aimsAt(const std::vector<uint64_t>& goals, const std::vector<Aim>& aims) {
  std::unordered_map<uint64_t, size_t> positions;
  for (size_t i = 0; i < goals.size(); ++i) positions.emplace(goals[i], i);
  std::vector<Aim> chosen;
  for (const Aim& aim : aims)
    if (const auto found = positions.find(aim.goal); found != positions.end())
      chosen.push_back({found->second, aim.trace, aim.step});
  return chosen;
}

}  // namespace

GroupSolver::GroupSolver(const Circuit& circuit, std::vector<PairResult>& results, Seeds seeds, SolveOptions options,
                         Experience& experience, const Budget& budget)
    : circuit_(circuit),
      results_(results),
      seeds_(std::move(seeds)),
      aims_(std::move(seeds_.aims)),
      options_(std::move(options)),
      experience_(experience),
      budget_(budget) {}

std::vector<Lit> GroupSolver::targetsOf(const Group& group) const {
  std::vector<Lit> targets(group.size());
  for (size_t i = 0; i < group.size(); ++i) targets[i] = circuit_.properties[group[i]].target;
  return targets;
}

void GroupSolver::gather(Findings findings, const std::vector<uint64_t>& goals) {
  Seeds& learnt = harvest_.learnt;
  std::vector<bool> isNew(findings.traces.size());
  bool anyOpen = false;
  for (size_t i = 0; i < goals.size(); ++i) {
    const TargetResult& result = findings.results[i];
    anyOpen |= result.status == Status::Open;
    if (result.status != Status::Reached) continue;
    learnt.aims.push_back({goals[i], static_cast<uint32_t>(learnt.traces.size()) + result.trace, result.depth});
    if (result.origin > Origin::Reused) isNew[result.trace] = true;
  }
  for (size_t i = 0; i < isNew.size(); ++i) {
    if (isNew[i]) harvest_.discovered.push_back(findings.traces[i]);
    learnt.traces.push_back(std::move(findings.traces[i]));
  }
  for (InvariantStage& stage : findings.invariant)
    std::move(stage.clauses.begin(), stage.clauses.end(), std::back_inserter(learnt.lemmas));
  // After a proof of safety, the invariant says all that the frames had to.
  const bool keepsAll = anyOpen || std::count(isNew.begin(), isNew.end(), true);
  std::ranges::copy_if(findings.frames, std::back_inserter(learnt.frames),
                       [&](const FrameLemma& lemma) { return keepsAll || lemma.kind == FrameKind::Liveness; });
  if (anyOpen && options_.techniques[Technique::Frames]) seeds_.frames = std::move(findings.frames);
  for (std::string& predicate : findings.predicates)
    if (!std::count(learnt.predicates.begin(), learnt.predicates.end(), predicate))
      learnt.predicates.push_back(std::move(predicate));
  harvest_.counts += findings.counts;
  for (const auto& [engine, useful] : findings.record)
    harvest_.record[engine] = std::max(harvest_.record[engine], useful);
}

Group GroupSolver::attempt(const Group& group, const SolveOptions& options, const Budget& budget) {
  const double start = secondsNow();
  std::vector<uint64_t> goals(group.size());
  for (size_t i = 0; i < group.size(); ++i) goals[i] = hash64(circuit_.properties[group[i]].name);
  seeds_.aims = aimsAt(goals, aims_);
  PropertyFindings findings = solveProperties(circuit_, group, seeds_, options, budget);
  const auto seconds = static_cast<float>((secondsNow() - start) / static_cast<double>(group.size()));
  Group open;
  for (size_t i = 0; i < group.size(); ++i) {
    PairResult& result = results_[group[i]];
    const TargetResult& found = findings.results[i];
    if (found.status == Status::Open) open.push_back(group[i]);
    result = {result.property, verdictOf(circuit_.properties[group[i]].kind, found.status), found.origin,
              found.status == Status::Open ? std::max(found.depth, result.depth) : found.depth,
              result.seconds + seconds};
  }
  gather(std::move(findings), goals);
  return open;
}

void GroupSolver::solveOrSplit(const Group& group) {
  if (group.size() == 1 && !mayInduct()) return solveTogether(group);
  const double start = secondsNow();
  const double turn = shareBeforeSplit * options_.secondsPerTarget;
  Group open = attempt(group, options_, budget_.slice(turn));
  if (mayInduct()) open = induct(open, {turn / 3});
  if (open.size() > 1 && !budget_.spent()) {
    const Budget analysis = budget_.slice(shareForAnalysis * options_.secondsPerTarget);
    const std::vector<Group> parts = groupByNeed(findNeededLatches(circuit_, targetsOf(open), analysis), open);
    SolveOptions localized = options_;
    localized.techniques.set(Technique::Localization, true);
    if (parts.size() > 1) {
      open.clear();
      for (const Group& part : parts)
        for (const size_t member : attempt(part, localized, budget_.slice(turn))) open.push_back(member);
    }
  }
  if (open.empty() || budget_.spent()) return;
  SolveOptions rest = options_;
  rest.secondsPerTarget -=
      std::min(secondsNow() - start, turn * static_cast<double>(open.size())) / static_cast<double>(open.size());
  attempt(open, rest, budget_);
}

bool GroupSolver::mayInduct() const {
  return options_.engine == EngineChoice::Auto && options_.techniques[Technique::JointInduction] && !circuit_.program &&
         circuit_.properties.size() >= minPropertiesToInduct;
}

Group GroupSolver::induct(const Group& members, const InductionLimits& limits) {
  if (members.empty() || budget_.spent()) return members;
  const double start = secondsNow();
  const InductiveTargets found =
      certifyByInduction(circuit_, targetsOf(members), settledTargets(circuit_, results_), limits, budget_);
  for (const size_t proved : found.proved) {
    PairResult& result = results_[members[proved]];
    result = {result.property, verdictOf(circuit_.properties[members[proved]].kind, Status::Unreachable),
              Origin::Reused, 0, result.seconds};
  }
  for (size_t next = 0; const InvariantStage& stage : found.invariant)
    for (size_t left = stage.clauses.size(); left > 0; --left)
      experience_.induction.noteProof(circuit_.properties[members[found.proved[next++]]].name, stage.depth);
  Group open;
  for (const size_t member : members) {
    results_[member].seconds += static_cast<float>((secondsNow() - start) / static_cast<double>(members.size()));
    if (results_[member].verdict == Verdict::Unknown) open.push_back(member);
  }
  return open;
}

Group GroupSolver::openAssertions(Group group) const {
  std::erase_if(group, [&](size_t member) {
    return circuit_.properties[member].kind == PropertyKind::Cover || results_[member].verdict != Verdict::Unknown;
  });
  return group;
}

void GroupSolver::inductAsBefore(const Group& assertions) {
  Group likely;
  InductionLimits limits{shareBeforeSplit * options_.secondsPerTarget, 1};
  for (const size_t member : assertions) {
    const unsigned depth = experience_.induction.depthFor(circuit_.properties[member].name);
    if (depth == 0) continue;
    likely.push_back(member);
    limits.firstDepths.push_back(depth);
    limits.maxDepth = std::max(limits.maxDepth, depth);
  }
  for (const size_t member : induct(likely, limits))
    experience_.induction.noteFailure(circuit_.properties[member].name);
}

void GroupSolver::solveSafety(const std::vector<Cone>& cones, Group members) {
  const auto dropSettled = [&] {
    std::erase_if(members, [&](size_t member) { return results_[member].verdict != Verdict::Unknown; });
  };
  const double start = secondsNow();
  InductionRecord& record = experience_.induction;
  const Group assertions = openAssertions(members);
  const bool leads = mayInduct() && record.leads();
  if (leads) inductAsBefore(assertions);
  const Group resisting = openAssertions(members);
  const double leadSeconds = secondsNow() - start;
  dropSettled();
  if (mayInduct() && record.isWorthATry()) {
    for (const Group& group : groupByCone(cones, members))
      attempt(group, options_, budget_.slice(quickLookSeconds(circuit_)));
    dropSettled();
    const size_t before = openAssertions(members).size();
    const auto allowance = [&] {
      return secondsNow() - start + secondsPerInductionTarget * static_cast<double>(openAssertions(members).size());
    };
    const bool isMany = before >= minPropertiesToInduct && 3 * before >= assertions.size();
    if (leads || isMany) members = induct(members, {allowance(), shallowInduction});
    const bool paysOff = isMany && 2 * openAssertions(members).size() <= before;
    if (leads || paysOff)
      members = induct(members, {allowance(), deepInduction, std::vector(members.size(), shallowInduction + 1)});
    if (isMany) record.noteTry(paysOff);
  }
  for (const Group& group : groupByCone(cones, members)) solveOrSplit(group);

  double proofSeconds = 0;
  for (const size_t member : resisting)
    if (results_[member].verdict == Verdict::Holds) proofSeconds += results_[member].seconds;
  if (leads) record.noteLead(leadSeconds, proofSeconds);
}

void GroupSolver::solveApart(const Group& members) {
  for (const size_t member : members) solveTogether({member});
}

void GroupSolver::solve(const std::vector<Cone>& cones, const Group& members) {
  Group now;
  std::vector<std::pair<Group, size_t>> later;  // with the stronger ones
  for (const size_t member : members) {
    Group stronger = options_.techniques[Technique::Implications]
                         ? experience_.implications.strongerThan(circuit_, member, budget_)
                         : Group{};
    const bool waits = !stronger.empty() || circuit_.properties[member].kind == PropertyKind::Live;
    waits ? void(later.emplace_back(std::move(stronger), member)) : now.push_back(member);
  }
  if (options_.techniques[Technique::Grouping]) {
    solveSafety(cones, now);
  } else if (!now.empty()) {
    solveTogether(now);
  }
  std::ranges::stable_sort(later, {}, [](const auto& entry) { return entry.first.size(); });
  const auto holds = [&](size_t other) {
    return results_[other].verdict == Verdict::Holds || results_[other].verdict == Verdict::Vacuous;
  };
  for (const auto& [stronger, member] : later) {
    if (std::ranges::any_of(stronger, holds)) {
      results_[member] = {results_[member].property, Verdict::Holds, Origin::Implied};
    } else {
      solveTogether({member});
    }
  }
}

void GroupSolver::exercise(const Group& members) {
  Seeds& learnt = harvest_.learnt;
  seeds_.aims.clear();
  std::ranges::copy_if(learnt.lemmas, std::back_inserter(seeds_.lemmas),
                       [&](const Clause& lemma) { return isOverLatches(circuit_, lemma); });
  seeds_.traces.insert(seeds_.traces.begin(), harvest_.discovered.begin(), harvest_.discovered.end());
  Seeds more = markUnexercised(circuit_, results_, members, seeds_, options_, experience_.induction.leads(), budget_);
  std::ranges::move(more.traces, std::back_inserter(learnt.traces));
  std::ranges::move(more.lemmas, std::back_inserter(learnt.lemmas));
}

}  // namespace cohort
