#include "engines/testgen/selection.hpp"

#include <queue>

#include "core/circuit/simulator.hpp"
#include "core/program/monitor.hpp"
#include "core/program/source_path.hpp"
#include "engines/certify/certifier.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t goalsPerCircuit = 4000;

class Selector {
 public:
  Selector(const Circuit& program, const GoalTable& table, const std::vector<Candidate>& candidates)
      : program_(program),
        model_(*program.program),
        table_(table),
        candidates_(candidates),
        matcher_(*table.goals.sets, model_.automaton.sites.size()) {}

  Selection run() {
    const std::vector<uint32_t> greedy = chooseGreedily();
    Selection selection{{}, std::vector<uint32_t>(table_.size(), none)};
    // A test that was chosen early may have lost its use to those after it, so the goals are dealt out backwards.
    for (auto at = greedy.rbegin(); at != greedy.rend(); ++at) {
      const auto number = static_cast<uint32_t>(selection.tests.size());
      const size_t before = claims_.size();
      meet(
          *at, [&](GoalId goal) { return selection.testOf[goal] == none; },
          [&](GoalId goal, uint32_t point) {
            selection.testOf[goal] = number;
            claims_.push_back({goal, *at, run_.progress[std::min<size_t>(point, run_.progress.size() - 1)].edges});
          });
      if (claims_.size() == before) continue;
      ChosenTest& chosen = selection.tests.emplace_back(ChosenTest{candidates_[*at].test, candidates_[*at].known});
      replay(model_, chosen.test, maxEdgesOfTest, run_);
      for (size_t i = 0; i < run_.inputs.size(); ++i) chosen.shown.push_back(run_.types[i].shown(run_.inputs[i]));
      chosen.reachesError = run_.reachedError;
      if (claims_.size() >= goalsPerCircuit) certify();
    }
    certify();
    for (GoalId goal = 0; goal < table_.size(); ++goal)
      if (table_[goal].verdict == Verdict::Covered && selection.testOf[goal] == none)
        throw InternalError("no test replays to the goal " + table_.goals.nameOf(goal));
    return selection;
  }

 private:
  struct Claim {
    GoalId goal;
    uint32_t candidate;
    uint32_t edges;
  };

  void meet(uint32_t candidate, const std::function<bool(GoalId)>& isWanted,
            const std::function<void(GoalId, uint32_t)>& met) {
    replay(model_, candidates_[candidate].test, candidates_[candidate].edges, run_);
    matcher_.load(run_.events);
    table_.goals.match(
        matcher_, [&](GoalId goal) { return table_[goal].verdict == Verdict::Covered && isWanted(goal); }, met);
  }

  /// Gains only shrink, so a test is looked at again only when its last gain would make it the best.
  std::vector<uint32_t> chooseGreedily() {
    std::priority_queue<std::tuple<bool, size_t, int64_t>> queue;
    for (uint32_t i = 0; i < candidates_.size(); ++i)
      queue.emplace(candidates_[i].known != none, SIZE_MAX, -int64_t{i});
    std::vector<bool> covered(table_.size());
    std::vector<uint32_t> chosen;
    std::vector<GoalId> gained;
    while (!queue.empty()) {
      auto best = queue.top();
      queue.pop();
      const auto candidate = static_cast<uint32_t>(-std::get<2>(best));
      gained.clear();
      meet(
          candidate, [&](GoalId goal) { return !covered[goal]; },
          [&](GoalId goal, uint32_t) { gained.push_back(goal); });
      if (gained.empty()) continue;
      std::get<1>(best) = gained.size();
      if (!queue.empty() && best < queue.top()) {
        queue.push(best);
        continue;
      }
      chosen.push_back(candidate);
      for (const GoalId goal : gained) covered[goal] = true;
    }
    return chosen;
  }

  void certify() {
    if (claims_.empty()) return;
    std::sort(claims_.begin(), claims_.end(), [](const Claim& a, const Claim& b) { return a.goal < b.goal; });
    std::vector<GoalId> goals;
    std::map<uint32_t, std::vector<size_t>> byCandidate;
    for (const Claim& claim : claims_) {
      byCandidate[claim.candidate].push_back(goals.size());
      goals.push_back(claim.goal);
    }
    const MonitoredCircuit monitored(program_, Monitor(model_.automaton, table_.goals.automatonOf(goals)));
    Simulator simulator(monitored.circuit);
    for (auto& [candidate, unmet] : byCandidate) {
      uint32_t edges = 0;
      for (const size_t claim : unmet) edges = std::max(edges, claims_[claim].edges);
      const Trace trace = traceOf(monitored.circuit, candidates_[candidate].test, edges);
      std::vector<ReachClaim> reached;
      for (size_t step = 0; step < trace.steps.size(); ++step) {
        simulator.play(trace, step);
        std::erase_if(unmet, [&](size_t claim) {
          if (simulator(monitored.targets[claim])) reached.push_back({monitored.targets[claim], step});
          return simulator(monitored.targets[claim]) != 0;
        });
      }
      if (!unmet.empty())
        throw InternalError("the circuit does not confirm a test for " + table_.goals.nameOf(goals[unmet[0]]));
      certifyTrace(monitored.circuit, trace, reached);
    }
    claims_.clear();
  }

  const Circuit& program_;
  const ProgramModel& model_;
  const GoalTable& table_;
  const std::vector<Candidate>& candidates_;
  Matcher matcher_;
  Run run_;
  std::vector<Claim> claims_;
};

}  // namespace

void replay(const ProgramModel& program, const Test& test, size_t maxEdges, Run& run) {
  execute(
      program.automaton, program.observed,
      [&](size_t i) { return i < test.size() ? std::optional(test[i]) : std::nullopt; }, maxEdges, run);
}

Selection selectTests(const Circuit& program, const GoalTable& table, const std::vector<Candidate>& candidates) {
  return Selector(program, table, candidates).run();
}

}  // namespace cohort::cfa
