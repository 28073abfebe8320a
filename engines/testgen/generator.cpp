#include "engines/testgen/generator.hpp"

#include "core/program/dataflow.hpp"
#include "core/program/unrolling.hpp"
#include "engines/testgen/goal_search.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t goalsPerSieve = 50'000;
constexpr size_t statesPerSieve = 20'000;
constexpr size_t goalsPerBatch = 1000;
constexpr double firstPassSeconds = 2;
constexpr double secondsForResisting = 0.05;
constexpr size_t fruitlessRuns = 200;
constexpr size_t edgesOfRandomRun = 20'000;
constexpr size_t edgesOfKnownTest = 200'000;
/// A test that stops short of the program's end is given up to this many zeros, if that ends it.
constexpr size_t maxPadding = 200;

class Generator {
 public:
  Generator(const Automaton& program, const Query& query, const HeadStart& start, const SolveOptions& options,
            const Budget& budget)
      : start_(start),
        options_(options),
        budget_(budget),
        size_(options.techniques[Technique::LargeBlocks] ? BlockSize::Large : BlockSize::Single),
        anyRun_(lowerToCircuit(program, size_, query.observed)),
        decidedRun_(lowerToCircuit(determinate(program), size_, query.observed)),
        proofs_(anyRun_, options, start.hints),
        table_(std::make_unique<GoalTable>(query.goals)),
        matcher_(*query.goals.sets, program.sites.size()),
        random_(program) {
    for (GoalId goal = 0; goal < start.unreachable.size(); ++goal)
      if (start.unreachable[goal]) table_->settle(goal, Verdict::Unreachable, Origin::Cached);
    for (uint32_t i = 0; i < start.tests.size() && table_->openCount() && !budget.spent(); ++i) {
      replay(*decidedRun_.program, start.tests[i], edgesOfKnownTest, run_);
      if (offer(Origin::Replayed)) candidates_.back() = {start.tests[i], candidates_.back().edges, i};
    }
  }

  Generated run() {
    settle(*table_);
    Selection selection = selectTests(decidedRun_, *table_, candidates_);
    return {std::move(table_), std::move(selection), proofs_.hints(),
            proofs_.counts(),  indeterminate_,       std::move(resisting_)};
  }

 private:
  /// Keeps the run as a test if it covers anything new.
  bool offer(Origin origin) {
    if (run_.events.empty()) return false;
    matcher_.load(run_.events);
    uint32_t point = table_->cover(matcher_, origin);
    for (const auto& [signature, part] : parts_) point = std::max(point, part->cover(matcher_, origin));
    if (!point) return false;
    // A predicate at the end of a goal looks at the next event.
    const Run::Progress needed =
        run_.ended ? run_.progress.back() : run_.progress[std::min<size_t>(point, run_.events.size() - 1)];
    useful_.emplace_back(run_.inputs.begin(), run_.inputs.begin() + needed.inputs);
    candidates_.push_back({useful_.back(), needed.edges});
    return true;
  }

  void offerFound(const Test& test, Origin origin) {
    const auto padded = [&](size_t i) {
      return i < test.size() ? test[i] : i < test.size() + maxPadding ? std::optional<uint64_t>(0) : std::nullopt;
    };
    execute(decidedRun_.program->automaton, decidedRun_.program->observed, padded, maxEdgesOfTest, run_);
    offer(origin);
  }

  void runRandomly(const GoalTable& table) {
    if (!options_.techniques[Technique::RandomTests] || options_.engine != EngineChoice::Auto) return;
    for (size_t fruitless = 0; fruitless < fruitlessRuns && table.openCount() && !budget_.spent(); ++fruitless) {
      random_.restart(useful_);
      execute(
          decidedRun_.program->automaton, decidedRun_.program->observed, [&](size_t i) { return random_.input(i); },
          edgesOfRandomRun, run_);
      if (offer(Origin::Solved)) fruitless = 0;
    }
  }

  const GoalTable& settledPart(Goals goals) {
    std::unique_ptr<GoalTable>& part = parts_[signatureOf(goals)];
    if (part) return *part;
    part = std::make_unique<GoalTable>(std::move(goals));
    for (const Candidate& candidate : candidates_) {
      replay(*decidedRun_.program, candidate.test, candidate.edges, run_);
      matcher_.load(run_.events);
      part->cover(matcher_, Origin::Replayed);
    }
    settle(*part);
    return *part;
  }

  /// An infeasible prefix closes every goal that extends it, and so does an infeasible suffix.
  void closeExtensions(GoalTable& table) {
    GoalId base = 0;
    for (const Goals::Product& product : table.goals.products) {
      const size_t size = Goals::sizeOf(product);
      if (product.size() > 1 && size > 1) {
        const GoalTable& prefixes = settledPart(shortened(table.goals, product, true));
        const GoalTable& suffixes = settledPart(shortened(table.goals, product, false));
        for (GoalId goal = 0; goal < size; ++goal)
          if (prefixes[goal / product.back().alternatives->size()].verdict == Verdict::Unreachable ||
              suffixes[goal % suffixes.size()].verdict == Verdict::Unreachable)
            table.settle(base + goal, Verdict::Unreachable, Origin::Implied);
      }
      base += size;
    }
  }

  /// Closes the goals whose monitors no path of the control flow sets off. In a circuit they would be constants.
  void sieve(GoalTable& table, std::span<const GoalId> goals) {
    if (goals.empty() || budget_.spent()) return;
    GoalAutomaton automaton = goals.size() <= goalsPerSieve ? table.goals.automatonOf(goals) : GoalAutomaton{};
    if (goals.size() > 1 && (!automaton.goals || automaton.states > statesPerSieve)) {
      sieve(table, goals.first(goals.size() / 2));
      return sieve(table, goals.subspan(goals.size() / 2));
    }
    const Monitor monitor(anyRun_.program->automaton, std::move(automaton));
    for (uint32_t i = 0; i < goals.size(); ++i)
      if (!monitor.mayMeet(i)) table.settle(goals[i], Verdict::Unreachable, Origin::Solved);
  }

  /// Returns the goals that are worth more time.
  std::vector<GoalId> search(GoalTable& table, std::span<const GoalId> goals, double seconds) {
    const size_t batchSize = options_.techniques[Technique::Grouping] ? goalsPerBatch : 1;
    std::vector<GoalId> later;
    while (!goals.empty() && !budget_.spent()) {
      std::vector<GoalId> batch;
      for (; !goals.empty() && batch.size() < batchSize; goals = goals.subspan(1))
        if (table.isOpen(goals[0])) batch.push_back(goals[0]);
      if (batch.empty()) break;
      const size_t testsBefore = candidates_.size();
      const GoalSearch::Answers answers = proofs_.solve(table.goals, batch, budget_.slice(seconds));
      for (const Test& test : answers.tests) offerFound(test, Origin::Solved);
      std::vector<GoalId> undecided;
      for (size_t i = 0; i < batch.size(); ++i) {
        const TargetResult& result = answers.results[i];
        if (result.status == Status::Unreachable) table.settle(batch[i], Verdict::Unreachable, result.origin);
        if (table.isOpen(batch[i])) (result.status == Status::Open ? later : undecided).push_back(batch[i]);
      }
      if (!undecided.empty()) searchDecided(table, undecided, seconds, later);
      if (candidates_.size() > testsBefore) runRandomly(table);
    }
    return later;
  }

  /// For goals whose runs so far depended on values that no test controls.
  void searchDecided(GoalTable& table, std::span<const GoalId> goals, double seconds, std::vector<GoalId>& later) {
    if (!tests_) tests_.emplace(decidedRun_, options_, Hints{});
    const GoalSearch::Answers answers = tests_->solve(table.goals, goals, budget_.slice(seconds));
    for (const Test& test : answers.tests) offerFound(test, Origin::Solved);
    for (size_t i = 0; i < goals.size(); ++i) {
      if (answers.results[i].status == Status::Open) later.push_back(goals[i]);
      indeterminate_ += answers.results[i].status == Status::Unreachable && &table == table_.get();
    }
  }

  void settle(GoalTable& table) {
    if (!table.openCount()) return;
    if (options_.techniques[Technique::Implications]) closeExtensions(table);
    sieve(table, table.openGoals());
    runRandomly(table);
    const double limit = options_.secondsPerTarget;
    std::vector<GoalId> open = table.openGoals();
    const auto resisting = std::stable_partition(open.begin(), open.end(), [&](GoalId goal) {
      return start_.resisting.empty() || !start_.resisting.contains(table.goals.nameOf(goal));
    });
    std::vector<GoalId> hard = search(table, {open.begin(), resisting}, std::min(limit, firstPassSeconds));
    search(table, {resisting, open.end()}, std::min(limit, secondsForResisting));
    // The parts are only a means to an end.
    for (size_t before = SIZE_MAX; &table == table_.get() && !hard.empty() && hard.size() < before;) {
      before = hard.size();
      std::sort(hard.begin(), hard.end());
      hard = search(table, hard, limit);
    }
    for (const GoalId goal : hard)
      if (table.isOpen(goal)) resisting_.insert(table.goals.nameOf(goal));
  }

  const HeadStart& start_;
  const SolveOptions& options_;
  const Budget& budget_;
  BlockSize size_;
  Circuit anyRun_;
  Circuit decidedRun_;
  GoalSearch proofs_;
  std::optional<GoalSearch> tests_;
  std::unique_ptr<GoalTable> table_;
  std::map<std::string, std::unique_ptr<GoalTable>> parts_;
  Matcher matcher_;
  RandomTests random_;
  Run run_;
  std::vector<Candidate> candidates_;
  std::vector<Test> useful_;
  size_t indeterminate_ = 0;
  std::set<std::string> resisting_;
};

}  // namespace

Generated generate(const Automaton& program, const Query& query, const HeadStart& start, const SolveOptions& options,
                   const Budget& budget) {
  return Generator(options.techniques[Technique::Unrolling] ? unrollCountedLoops(program) : program, query, start,
                   options, budget)
      .run();
}

}  // namespace cohort::cfa
