#include "app/runner/ladder.hpp"

#include "core/plan/cone_keys.hpp"
#include "engines/certify/certifier.hpp"
#include "engines/reduce/dead_end.hpp"

namespace cohort {
namespace {

constexpr double secondsForDeadEnd = 1;

Verdict verdictOf(PropertyKind kind, Status status) {
  if (status == Status::Open) return Verdict::Unknown;
  if (kind == PropertyKind::Cover) return status == Status::Reached ? Verdict::Covered : Verdict::Unreachable;
  return status == Status::Reached ? Verdict::Fails : Verdict::Holds;
}

/// An assertion that holds only because the assumptions end every run is vacuous.
void markVacuous(const Circuit& circuit, std::vector<PairResult>& results, const Budget& budget) {
  const auto holds = [](const PairResult& result) {
    return result.verdict == Verdict::Holds && result.origin != Origin::Duplicate;
  };
  if (std::none_of(results.begin(), results.end(), holds)) return;
  const auto length = findDeadEnd(circuit, budget.slice(secondsForDeadEnd));
  if (budget.cancelled()) throw Interrupted();
  if (!length) return;
  certifyDeadEnd(circuit, *length, budget.uncapped());
  for (PairResult& result : results) {
    if (result.verdict != Verdict::Holds) continue;
    result.verdict = Verdict::Vacuous;
    result.depth = static_cast<uint32_t>(*length - 1);
  }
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

/// What the groups of one variant have found, for the pool.
struct Harvest {
  Seeds learnt;
  std::vector<Trace> discovered;

  /// `goals` are the hashed names of the targets.
  void add(Findings findings, const std::vector<uint64_t>& goals) {
    for (size_t i = 0; i < goals.size(); ++i)
      if (const TargetResult& result = findings.results[i]; result.status == Status::Reached)
        learnt.aims.push_back({goals[i], static_cast<uint32_t>(learnt.traces.size()) + result.trace, result.depth});
    std::vector<bool> isNew(findings.traces.size());
    bool framesMatter = false;
    for (const TargetResult& result : findings.results) {
      const bool found = result.status == Status::Reached && result.origin > Origin::Reused;
      if (found) isNew[result.trace] = true;
      framesMatter |= found || result.status == Status::Open;
    }
    for (size_t i = 0; i < isNew.size(); ++i) {
      if (isNew[i]) discovered.push_back(findings.traces[i]);
      learnt.traces.push_back(std::move(findings.traces[i]));
    }
    for (InvariantStage& stage : findings.invariant)
      std::move(stage.clauses.begin(), stage.clauses.end(), std::back_inserter(learnt.lemmas));
    if (framesMatter) std::move(findings.frames.begin(), findings.frames.end(), std::back_inserter(learnt.frames));
  }
};

}  // namespace

Ladder::Ladder(HintPool* pool, const std::vector<SettledCone>& known) : pool_(pool) {
  known_.reserve(known.size());
  for (const SettledCone& cone : known) known_.emplace(cone.key, Known{cone.verdict, cone.depth});
}

bool Ladder::takeDuplicate(const Key& key, PairResult& result) {
  const std::scoped_lock lock(mutex_);
  const auto found = known_.find(key);
  if (found != known_.end()) result = {result.property, found->second.verdict, Origin::Duplicate, found->second.depth};
  return found != known_.end();
}

std::vector<SettledCone> Ladder::climb(size_t variant, const Circuit& circuit, std::vector<PairResult>& results,
                                       SolveOptions options, const Budget& budget) {
  const std::vector<Cone> cones = computeCones(circuit);
  const bool duplicates = options.techniques[Technique::Duplicates];
  std::vector<size_t> open;
  for (size_t i = 0; i < results.size(); ++i)
    if (results[i].verdict == Verdict::Unknown && !(duplicates && takeDuplicate(cones[i].key, results[i])))
      open.push_back(i);
  if (open.empty()) return {};

  std::vector<std::vector<size_t>> groups{open};
  if (options.techniques[Technique::Grouping]) groups = groupByCone(cones, open);
  if (!pool_) groups.clear();
  for (size_t i = 0; !pool_ && i < open.size(); ++i) groups.push_back({open[i]});
  HintMatcher matcher(circuit, options.techniques[Technique::Shapes]);
  Seeds seeds = pool_ ? pool_->seedsFor(variant, matcher) : Seeds{};
  const std::vector<Aim> aims = std::move(seeds.aims);
  Harvest harvest;
  for (const std::vector<size_t>& group : groups) {
    const double start = secondsNow();
    std::vector<Lit> targets;
    std::vector<uint64_t> goals;
    for (const size_t i : group) {
      targets.push_back(circuit.properties[i].target);
      goals.push_back(hash64(circuit.properties[i].name));
    }
    seeds.aims = aimsAt(goals, aims);
    if (pool_) options.favourite = favourite();
    Findings findings = solve(circuit, targets, seeds, options, budget);
    credit(findings);
    const auto seconds = static_cast<float>((secondsNow() - start) / static_cast<double>(group.size()));
    for (size_t i = 0; i < group.size(); ++i) {
      PairResult& result = results[group[i]];
      const TargetResult& found = findings.results[i];
      result = {result.property, verdictOf(circuit.properties[group[i]].kind, found.status), found.origin, found.depth,
                result.seconds + seconds};
    }
    harvest.add(std::move(findings), goals);
  }
  if (pool_)
    pool_->add(variant, matcher, std::move(harvest.learnt), std::move(harvest.discovered),
               open.size() < results.size());
  markVacuous(circuit, results, budget);

  std::vector<SettledCone> settled;
  const std::scoped_lock lock(mutex_);
  for (const size_t i : open)
    if (isSettled(results[i].verdict) &&
        known_.emplace(cones[i].key, Known{results[i].verdict, results[i].depth}).second)
      settled.push_back({cones[i].key, results[i].verdict, results[i].depth});
  return settled;
}

std::string Ladder::favourite() {
  const std::scoped_lock lock(mutex_);
  const auto best = std::max_element(engineScores_.begin(), engineScores_.end(),
                                     [](const auto& a, const auto& b) { return a.second < b.second; });
  return best == engineScores_.end() ? "" : best->first;
}

void Ladder::credit(const Findings& findings) {
  const std::scoped_lock lock(mutex_);
  counts_ += findings.counts;
  if (findings.bestEngine.empty()) return;
  for (auto& [name, score] : engineScores_) score *= 0.8;
  engineScores_[findings.bestEngine] += 1;
}

}  // namespace cohort
