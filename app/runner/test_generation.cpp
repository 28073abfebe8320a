// Variants are visited in the order of the neighbourhood. Each starts from its own tests of the last run, then its
// neighbours', then the rest of the suite, so that few tests come to serve many variants.
#include "app/runner/test_generation.hpp"

#include <future>
#include <utility>

#include "app/runner/circuit_tests.hpp"
#include "app/runner/program_models.hpp"
#include "core/base/text.hpp"
#include "core/plan/neighbourhood.hpp"
#include "engines/testgen/generator.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

constexpr size_t neighboursAsked = 4;
constexpr size_t otherTestsTried = 500;
constexpr auto reportInterval = std::chrono::milliseconds(200);

std::string expandedQuery(const std::string& query) {
  std::vector<std::string> names;
  for (const GoalPreset& preset : goalPresets) {
    if (query.empty() || preset.name == query) return std::string(preset.query);
    names.emplace_back(preset.name);
  }
  if (query.starts_with("paths=")) return "COVER PATHS(ID, " + query.substr(6) + ")";
  if (isIdentifier(query))
    throw InputError("the goals are a query, a .prp file, or one of " + join(names, ", ") + "; not '" + query + "'");
  return query;
}

cfa::Test numbersOf(const SuiteTest& test) {
  cfa::Test numbers;
  for (const std::string& input : test.inputs) numbers.push_back(std::strtoull(input.c_str(), nullptr, 10));
  return numbers;
}

class Generation {
 public:
  Generation(const Project& project, const std::vector<Variant>& variants, Store& store, const TestOptions& options,
             const StopFlag& stop)
      : project_(project),
        variants_(variants),
        store_(store),
        options_(options),
        stop_(stop),
        models_(project, &store, options.run.solving.techniques),
        neighbourhood_(project, variants),
        testsOf_(variants.size()),
        hintsOf_(variants.size()),
        result_{std::vector<Outcome>(variants.size()), {expandedQuery(options.query)}} {
    cfa::checkQuery(query());
  }

  TestsResult run(const std::function<void(const Progress&)>& onProgress) {
    const double start = secondsNow();
    if (options_.run.reuse) loadEarlierSuite();
    store_.beginRun(project_.name, RunKind::Tests);
    store_.putFacts({{"cohort", COHORT_VERSION}, {"goals", query()}, {"planned", std::to_string(variants_.size())}});
    store_.putFacts(options_.run.facts);
    try {
      for (std::span<const size_t> rest = neighbourhood_.order(); !rest.empty() && !stop_;) {
        const size_t count = std::min(models_.batchSize(), rest.size());
        generateFor(rest.first(count), onProgress);
        rest = rest.subspan(count);
      }
    } catch (const Interrupted&) {
      // The variants that are done keep their tests.
    }
    finishSuite();
    for (const FileRead& file : models_.files())
      store_.putFile(std::string(pathWithin(project_.folder, file.path)), file.content);
    store_.putFacts(
        {{"seconds", std::to_string(secondsNow() - start)}, {"tests", std::to_string(result_.suite.tests.size())}});
    store_.flush();
    result_.unchecked = variants_.size() - finished_;
    return std::move(result_);
  }

 private:
  struct Pooled {
    cfa::Test numbers;
    SuiteTest test;
    bool isEarlier = false;
  };

  [[nodiscard]] const std::string& query() const { return result_.suite.query; }
  [[nodiscard]] Key keyOf(size_t variant) const { return outcomeKey(models_, variants_[variant], "goals " + query()); }

  void loadEarlierSuite() {
    std::vector<RunRecord> runs = store_.runs();
    std::erase_if(runs,
                  [&](const RunRecord& run) { return run.kind != RunKind::Tests || run.project != project_.name; });
    std::stable_partition(runs.begin(), runs.end(), [&](const RunRecord& run) { return run.fact("goals") != query(); });
    std::optional<Suite> earlier;
    for (; !earlier && !runs.empty(); runs.pop_back()) earlier = suiteOfRun(store_, runs.back().id);
    if (!earlier) return;
    std::map<std::string, size_t> byName;
    for (size_t i = 0; i < variants_.size(); ++i) byName.emplace(describe(project_, variants_[i]), i);
    for (const SuiteTest& test : earlier->tests) {
      for (const std::string& name : test.variants)
        if (const auto found = byName.find(name); found != byName.end())
          testsOf_[found->second].push_back(pool_.size());
      pool_.push_back({numbersOf(test), {}, true});
    }
  }

  void generateFor(std::span<const size_t> members, const std::function<void(const Progress&)>& onProgress) {
    std::vector<Variant> batch;
    for (const size_t variant : members) batch.push_back(variants_[variant]);
    std::vector<ProgramModels::Parsed> parsed = models_.parse(batch, Budget(&stop_));
    for (ProgramModels::Parsed& program : parsed)
      for (size_t& member : program.members) member = members[member];
    std::atomic<size_t> next = 0;
    std::vector<std::future<void>> workers;
    for (size_t i = 0; i < std::min<size_t>(options_.run.jobs, parsed.size()); ++i)
      workers.push_back(std::async(std::launch::async, [&] {
        for (size_t at = next++; at < parsed.size() && !stop_; at = next++) generateFor(parsed[at]);
      }));
    for (std::future<void>& worker : workers) {
      while (worker.wait_for(reportInterval) != std::future_status::ready) {
        store_.flush();
        if (onProgress) onProgress({finished_, 0, variants_.size()});
      }
    }
    for (std::future<void>& worker : workers) worker.get();
  }

  /// `numbers` gets each test's position in the pool.
  cfa::HeadStart headStart(size_t variant, size_t goals, std::vector<size_t>& numbers) {
    cfa::HeadStart start;
    if (!options_.run.reuse) return start;
    const Techniques& techniques = options_.run.solving.techniques;
    if (const auto stored = techniques[Technique::Cache] && !options_.run.recheck
                                ? store_.settledOutcome(keyOf(variant))
                                : std::nullopt)
      for (size_t i = 0; i < goals && stored->outcome.results.size() == goals; ++i)
        start.unreachable.push_back(stored->outcome.results[i].verdict == Verdict::Unreachable);
    const std::scoped_lock lock(mutex_);
    std::vector<size_t> donors =
        neighbourhood_.nearest(variant, neighboursAsked, [&](size_t other) { return hintsOf_[other] != nullptr; });
    start.resisting = resisting_;
    if (!donors.empty()) start.hints = *hintsOf_[donors[0]];
    if (!techniques[Technique::Replay]) return start;
    donors.insert(donors.begin(), variant);
    std::set<size_t> seen;
    const auto add = [&](size_t number) {
      if (!seen.insert(number).second) return;
      numbers.push_back(number);
      start.tests.push_back(pool_[number].numbers);
    };
    for (const size_t donor : donors) std::for_each(testsOf_[donor].begin(), testsOf_[donor].end(), add);
    for (size_t i = 0; i < std::min(pool_.size(), otherTestsTried); ++i) add(pool_.size() - 1 - i);
    return start;
  }

  void generateFor(const ProgramModels::Parsed& parsed) {
    const double start = secondsNow();
    Outcome outcome;
    try {
      cfa::Automaton program = parsed.make();
      const cfa::Query goals = cfa::parseQuery(query(), program);
      // In a product line, a variable may belong to some variants only.
      if (!goals.unknownNames.empty() && variants_.size() == 1)
        throw InputError("in the goals: the program uses no variable " + goals.unknownNames[0]);
      SolveOptions solving = options_.run.solving;
      solving.threads = std::max<size_t>(1, options_.run.jobs / (variants_.size() - finished_));
      std::vector<size_t> numbers;
      cfa::Generated generated =
          cfa::generate(program, goals, headStart(parsed.members[0], goals.goals.size(), numbers), solving,
                        Budget(&stop_).slice(options_.secondsPerVariant));
      outcome = outcomeOf(program, *generated.table, secondsNow() - start);
      keep(parsed.members, program, std::move(generated), outcome, numbers);
    } catch (const std::bad_alloc&) {
      outcome = {.error = "out of memory"};
    } catch (const std::runtime_error& error) {
      outcome = {.error = error.what()};
    }
    for (const size_t variant : parsed.members) {
      Outcome& own = result_.outcomes[variant];
      own = parsed.members.size() == 1 ? std::exchange(outcome, {}) : outcome;
      for (size_t i = 0; variant != parsed.members[0] && i < own.results.size(); ++i)
        own.results[i].origin = Origin::Duplicate;
      store_.putOutcome(describe(project_, variants_[variant]), keyOf(variant), own, {});
      ++finished_;
    }
  }

  [[nodiscard]] Outcome outcomeOf(const cfa::Automaton& program, const cfa::GoalTable& table, double seconds) const {
    Outcome outcome;
    std::vector<Site> sites;
    sites.reserve(program.sites.size());
    for (const cfa::Site& site : program.sites)
      sites.push_back(outcome.siteOf(program.positionOf(site.span), project_.folder));
    outcome.results.reserve(table.size());
    for (cfa::GoalId goal = 0; goal < table.size(); ++goal) {
      const cfa::SiteId site = table.goals.siteOf(goal);
      outcome.results.push_back({table.goals.nameOf(goal), table[goal].verdict, table[goal].origin, 0,
                                 static_cast<float>(seconds / static_cast<double>(table.size())), true,
                                 site == cfa::none ? Site{} : sites[site]});
    }
    // Two parts of a sum may name the same goal.
    std::set<std::string> seen;
    if (table.goals.products.size() > 1) {
      for (PairResult& result : outcome.results)
        while (!seen.insert(result.property).second) result.property += "'";
    }
    return outcome;
  }

  void keep(const std::vector<size_t>& members, const cfa::Automaton& program, cfa::Generated generated,
            const Outcome& outcome, const std::vector<size_t>& numbers) {
    const auto hints = std::make_shared<const Hints>(std::move(generated.hints));
    const std::scoped_lock lock(mutex_);
    std::vector<size_t> used;
    for (cfa::ChosenTest& chosen : generated.selection.tests) {
      used.push_back(chosen.known == cfa::none ? pool_.size() : numbers[chosen.known]);
      if (chosen.known == cfa::none) pool_.push_back({std::move(chosen.test)});
      SuiteTest& test = pool_[used.back()].test;
      // Where variants read a value as different types, the wider number is the one that serves both.
      for (size_t i = 0; i < chosen.shown.size(); ++i) {
        const uint64_t number = pool_[used.back()].numbers[i];
        if (i == test.inputs.size()) test.inputs.push_back(chosen.shown[i]);
        if (test.inputs[i] != chosen.shown[i]) test.inputs[i] = cfa::wideType.shown(number);
      }
      test.coversError |= chosen.reachesError;
      for (const size_t variant : members) test.variants.push_back(describe(project_, variants_[variant]));
    }
    for (size_t goal = 0; goal < outcome.results.size(); ++goal)
      if (const uint32_t test = generated.selection.testOf[goal]; test != cfa::none)
        pool_[used[test]].test.goals.insert(outcome.results[goal].property);
    for (const size_t variant : members) {
      testsOf_[variant] = used;
      hintsOf_[variant] = hints;
      result_.suite.macros[describe(project_, variants_[variant])] = macrosOf(project_, variants_[variant]);
    }
    noteInputTypes(program, result_.suite);
    result_.counts += generated.counts;
    resisting_.merge(generated.resisting);
    result_.indeterminate += generated.indeterminate * members.size();
  }

  void finishSuite() {
    for (Pooled& pooled : pool_) {
      if (pooled.test.variants.empty()) continue;
      result_.keptTests += pooled.isEarlier;
      result_.suite.tests.push_back(std::move(pooled.test));
    }
    addTestCompFiles(project_, result_.suite);
    if (!result_.suite.macros.empty()) attachSuite(store_, result_.suite);
  }

  const Project& project_;
  const std::vector<Variant>& variants_;
  Store& store_;
  const TestOptions& options_;
  const StopFlag& stop_;
  ProgramModels models_;
  Neighbourhood neighbourhood_;
  std::atomic<size_t> finished_ = 0;
  std::mutex mutex_;
  std::vector<Pooled> pool_;
  std::vector<std::vector<size_t>> testsOf_;  // per variant
  std::vector<std::shared_ptr<const Hints>> hintsOf_;
  std::set<std::string> resisting_;
  TestsResult result_;
};

}  // namespace

TestsResult generateTests(const Project& project, const std::vector<Variant>& variants, Store& store,
                          const TestOptions& options, const StopFlag& stop,
                          const std::function<void(const Progress&)>& onProgress) {
  if (project.language() != Language::C)
    return generateCircuitTests(project, variants, store, options, stop, onProgress);
  return Generation(project, variants, store, options, stop).run(onProgress);
}

std::vector<cfa::PathStep> pathOfGoal(const Project& project, const Variant& variant, Store& store, int64_t run,
                                      const std::string& goal) {
  const std::optional<Suite> suite = suiteOfRun(store, run);
  if (!suite) throw InputError("this run has no test suite");
  cfa::Automaton program = automatonOf(project, variant, {});
  const cfa::Query query = cfa::parseQuery(suite->query, program);
  cfa::GoalId wanted = 0;
  while (wanted < query.goals.size() && query.goals.nameOf(wanted) != goal) ++wanted;
  const Circuit circuit = cfa::lowerToCircuit(std::move(program), cfa::BlockSize::Large, query.observed);
  cfa::Matcher matcher(*query.goals.sets, circuit.program->automaton.sites.size());
  cfa::Run replayed;
  const std::string name = describe(project, variant);
  for (const SuiteTest& test : suite->tests) {
    if (!std::count(test.variants.begin(), test.variants.end(), name)) continue;
    cfa::replay(*circuit.program, numbersOf(test), cfa::maxEdgesOfTest, replayed);
    matcher.load(replayed.events);
    size_t edges = 0;
    query.goals.match(
        matcher, [&](cfa::GoalId id) { return id == wanted; },
        [&](cfa::GoalId, uint32_t point) { edges = replayed.progress[std::max(point, 1U) - 1].edges; });
    if (edges) return cfa::sourcePath(circuit, cfa::traceOf(circuit, numbersOf(test), edges), {}, edges);
  }
  throw InputError("no test of the suite covers " + goal + " in today's sources");
}

}  // namespace cohort
