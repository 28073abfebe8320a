#include "app/runner/ladder.hpp"

#include "app/runner/vacuity.hpp"

namespace cohort {
namespace {

VariantTag sourceOf(const PairResult& result, const Donors& donors) {
  if (result.origin == Origin::Reused || result.origin == Origin::Repaired) return donors.nearest;
  const auto found = donors.ofTraces.find(hash64(result.property));
  return result.origin == Origin::Replayed && found != donors.ofTraces.end() ? found->second : 0;
}

}  // namespace

Ladder::Ladder(HintPool* pool, const std::vector<SettledCone>& known) : pool_(pool) {
  known_.reserve(known.size());
  for (const SettledCone& cone : known) known_.emplace(cone.key, Known{cone.verdict, cone.depth, cone.source});
}

bool Ladder::takeDuplicate(const Key& key, PairResult& result) {
  const std::scoped_lock lock(mutex_);
  const auto found = known_.find(key);
  if (found == known_.end()) return false;
  result = {result.property, found->second.verdict, Origin::Duplicate, found->second.depth};
  result.source = found->second.source;
  return true;
}

std::vector<SettledCone> Ladder::climb(size_t variant, VariantTag tag, const Circuit& circuit,
                                       std::vector<PairResult>& results, std::optional<DeadEnd>& deadEnd,
                                       SolveOptions options, const Budget& budget) {
  const std::vector<Cone> cones = computeCones(circuit);
  const bool duplicates = options.techniques[Technique::Duplicates];
  std::vector<size_t> open;
  for (size_t i = 0; i < results.size(); ++i)
    if (results[i].verdict == Verdict::Unknown && !(duplicates && takeDuplicate(cones[i].key, results[i])))
      open.push_back(i);
  if (open.empty()) {
    deadEnd = markDeadEnd(circuit, results, budget);
    return {};
  }

  HintMatcher matcher(circuit, options.techniques[Technique::Shapes]);
  if (pool_) options.record = record();
  Donors donors;
  GroupSolver solver(circuit, results, pool_ ? pool_->seedsFor(variant, matcher, &donors) : Seeds{}, options,
                     experience_, budget);
  pool_ ? solver.solve(cones, open) : solver.solveApart(open);
  if (!(deadEnd = markDeadEnd(circuit, results, budget))) solver.exercise(open);
  for (const size_t i : open) results[i].source = sourceOf(results[i], donors);
  Harvest& harvest = solver.harvest();
  credit(harvest);
  if (pool_)
    pool_->add(variant, matcher, std::move(harvest.learnt), std::move(harvest.discovered),
               open.size() < results.size());

  std::vector<SettledCone> settled;
  const std::scoped_lock lock(mutex_);
  for (const size_t i : open)
    if (isSettled(results[i].verdict) &&
        known_.emplace(cones[i].key, Known{results[i].verdict, results[i].depth, tag}).second)
      settled.push_back({cones[i].key, results[i].verdict, results[i].depth, tag});
  return settled;
}

EngineRecord Ladder::record() {
  const std::scoped_lock lock(mutex_);
  return record_;
}

void Ladder::credit(const Harvest& harvest) {
  const std::scoped_lock lock(mutex_);
  counts_ += harvest.counts;
  for (const auto& [engine, useful] : harvest.record) {
    double& average = record_.try_emplace(engine, 0.4).first->second;
    average += (useful - average) / 5;
  }
}

}  // namespace cohort
