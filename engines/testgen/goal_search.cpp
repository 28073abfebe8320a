#include "engines/testgen/goal_search.hpp"

#include "core/program/source_path.hpp"
#include "engines/reuse/matching.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxLemmas = 5000;

}  // namespace

GoalSearch::GoalSearch(const Circuit& program, SolveOptions options, const Hints& hints)
    : program_(program), options_(std::move(options)), analyses_(program, options_.techniques, options_.exchange) {
  options_.analyses = &analyses_;
  // The batch's budget is the limit, and implications among thousands of goals cost more than they save.
  options_.secondsPerTarget = 1e9;
  options_.techniques.set(Technique::Implications, false);
  if (!hints.latches.empty() && options_.techniques[Technique::Lemmas])
    HintMatcher(program, false).addLemmas(hints, seeds_);
  analyses_.adoptPredicates(hints.seeds.predicates);
}

GoalSearch::Answers GoalSearch::solve(const Goals& goals, std::span<const GoalId> batch, const Budget& budget) {
  const auto monitor = std::make_shared<const Monitor>(program_.program->automaton, goals.automatonOf(batch));
  const MonitoredCircuit monitored(program_, *monitor);
  analyses_.aimAt(monitored.circuit, monitor, monitored.states);
  Findings findings = cohort::solve(monitored.circuit, monitored.targets, seeds_, options_, budget);
  counts_ += findings.counts;
  for (const auto& [engine, useful] : findings.record) {
    double& average = options_.record.try_emplace(engine, 0.4).first->second;
    average += (useful - average) / 5;
  }
  keepLemmas(findings.invariant);
  Answers answers{std::move(findings.results)};
  for (const Trace& trace : findings.traces) answers.tests.push_back(testOf(program_, trace));
  return answers;
}

void GoalSearch::keepLemmas(const Invariant& invariant) {
  const auto isOwn = [&](Lit lit) { return lit.node() < program_.size() && program_.isLatch(lit.node()); };
  for (const InvariantStage& stage : invariant)
    for (const Clause& clause : stage.clauses)
      if (options_.techniques[Technique::Lemmas] && learnt_.size() < maxLemmas && !clause.empty() &&
          std::all_of(clause.begin(), clause.end(), isOwn) && learnt_.insert(clause).second)
        seeds_.lemmas.push_back(clause);
}

Hints GoalSearch::hints() {
  if (learnt_.empty()) return {.seeds = {.predicates = analyses_.predicates()}};
  return HintMatcher(program_, false)
      .detach({.lemmas = {learnt_.begin(), learnt_.end()}, .predicates = analyses_.predicates()});
}

}  // namespace cohort::cfa
