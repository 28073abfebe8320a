// Every engine against explicit-state search, and test generation against all runs, on seeded random programs.
#include <gtest/gtest.h>

#include <regex>
#include <set>

#include "core/program/query.hpp"
#include "core/program/unrolling.hpp"
#include "engines/testgen/generator.hpp"
#include "programs.hpp"

namespace cohort {
namespace {

using namespace cfa;

std::vector<Automaton> smallPrograms(size_t count, bool ends) {
  if (const char* more = getenv("COHORT_SEEDS")) count = std::stoul(more);
  std::vector<std::string> programs;
  while (programs.size() < count) programs.push_back(randomSmallProgram(programs.size() + 1, ends));
  return automataOf(programs);
}

std::set<uint32_t> failingChecks(const Automaton& program) {
  std::set<uint32_t> failing;
  Machine machine(program);
  std::set<std::pair<Location, std::vector<uint64_t>>> seen{{machine.location, machine.values}};
  for (std::vector pending(seen.begin(), seen.end()); !pending.empty();) {
    const auto state = pending.back();
    pending.pop_back();
    for (const uint64_t input : {0, 1}) {
      std::tie(machine.location, machine.values) = state;
      const Edge* edge = machine.next();
      if (!edge) break;
      if (edge->kind == EdgeKind::Check && machine.holds(edge->condition)) failing.insert(edge->check);
      machine.take(*edge, [&](size_t) { return edge->kind == EdgeKind::Input ? input : 0; });
      if (seen.emplace(machine.location, machine.values).second) pending.emplace_back(machine.location, machine.values);
    }
  }
  return failing;
}

Findings solveAll(const Circuit& circuit, const SolveOptions& options, const Seeds& seeds = {}) {
  return solve(circuit, circuit.program->failures, seeds, options, {});
}

TEST(ProgramEngines, AgreeWithExplicitSearch) {
  std::array<size_t, 3> statuses{};
  for (const Automaton& program : smallPrograms(30, false)) {
    const std::set<uint32_t> failing = failingChecks(program);
    const auto expectRight = [&](BlockSize size, const SolveOptions& options, bool isComplete) {
      const Findings findings = solveAll(lowerToCircuit(program, size), options);
      for (uint32_t check = 0; check < program.checks.size(); ++check) {
        const Status status = findings.results[check].status;
        ++statuses[static_cast<size_t>(status)];
        if (status == Status::Open && !isComplete) continue;
        EXPECT_EQ(status, failing.contains(check) ? Status::Reached : Status::Unreachable)
            << program.positionOf(program.checks[check].span).text() << " "
            << engineNames[static_cast<size_t>(options.engine)];
      }
    };
    for (const EngineChoice engine :
         {EngineChoice::Auto, EngineChoice::Ic3, EngineChoice::CarBackward, EngineChoice::Predicate})
      expectRight(BlockSize::Large, {engine}, true);
    expectRight(BlockSize::Large, {EngineChoice::Value}, false);
    for (const Exchange exchange : {Exchange::Graph, Exchange::Precision, Exchange::Condition, Exchange::Scratch})
      expectRight(BlockSize::Large, {.engine = EngineChoice::Cooperation, .exchange = exchange}, true);
    SolveOptions options{EngineChoice::Predicate};
    expectRight(BlockSize::Single, options, true);
    options.techniques.set(Technique::BooleanAbstraction, false);
    expectRight(BlockSize::Single, options, false);
    expectRight(BlockSize::Large, options, false);
  }
  EXPECT_GT(statuses[static_cast<size_t>(Status::Reached)], 50U);
  EXPECT_GT(statuses[static_cast<size_t>(Status::Unreachable)], 50U);
}

const std::string lock = R"(int main(void) { int wanted = __VERIFIER_nondet_int(), held = 0;
  while (__VERIFIER_nondet_int()) { if (wanted) held = 1; while (__VERIFIER_nondet_int()); if (wanted && !held) reach_error(); held = 0; } })";

TEST(PredicateAnalysis, NeedsBooleanAbstractionWithLargeBlocks) {
  const Circuit circuit = lowerToCircuit(automataOf({lock})[0]);
  SolveOptions options{EngineChoice::Predicate};
  EXPECT_EQ(solveAll(circuit, options).results[0].status, Status::Unreachable);
  options.techniques.set(Technique::BooleanAbstraction, false);
  EXPECT_EQ(solveAll(circuit, options).results[0].status, Status::Open);
}

TEST(PredicateAnalysis, StoredPredicatesSaveTheRefinements) {
  const std::vector<Automaton> programs = automataOf({lock, "int other;\n" + lock});
  const Findings first = solveAll(lowerToCircuit(programs[0]), {EngineChoice::Predicate});
  ASSERT_GT(first.counts.refinements, 0U);
  Hints hints = decodeHints(encodeHints({.seeds = {.predicates = first.predicates}}));
  hints.seeds.predicates.emplace_back("\x07 damaged");
  const Findings second = solveAll(lowerToCircuit(programs[1]), {EngineChoice::Predicate}, hints.seeds);
  EXPECT_EQ(second.results[0].status, Status::Unreachable);
  EXPECT_EQ(second.results[0].origin, Origin::Repaired);
  EXPECT_EQ(second.counts.refinements, 0U);
}

TEST(LargeBlocks, LeaveOneBlockPerLoop) {
  const Automaton program = automataOf({R"(int main(void) { int x = __VERIFIER_nondet_int();
    if (x) x = 2; else x = 3; for (;;) { if (x == 2) x = __VERIFIER_nondet_int(); if (x == 7) reach_error(); } })"})[0];
  EXPECT_EQ(summarise(program, BlockSize::Large).size(), 2U);
  EXPECT_GT(summarise(program, BlockSize::Single).size(), 10U);
}

TEST(Unrolling, TakesCountedLoopsAndLeavesTheOthers) {
  const std::vector<Automaton> programs =
      automataOf({"int a[4]; int main(void) { for (int i = 0; i < 4; i++) for (int j = i; j > 0; j--) a[j] = "
                  "__VERIFIER_nondet_int(); }",
                  "int a[4]; int main(void) { while (__VERIFIER_nondet_int()) for (int i = 0; i < 4; i++) a[i] ^= 1; }",
                  "int main(void) { for (int i = 0; i < 4; i++) while (__VERIFIER_nondet_int()); }",
                  "int main(void) { for (int i = 0; i < 1000000; i++); }"});
  std::vector<size_t> loops;
  for (const Automaton& program : programs) {
    const Automaton unrolled = unrollCountedLoops(program);
    loops.push_back(
        std::count_if(unrolled.edges.begin(), unrolled.edges.end(), [](const Edge& e) { return e.to <= e.from; }));
  }
  EXPECT_EQ(loops, (std::vector<size_t>{0, 1, 2, 1}));
}

/// Calls `visit` with every run of a program that ends and has Boolean inputs.
void forEachRun(const Automaton& program, const Query& query, const std::function<void(const cfa::Run&)>& visit) {
  cfa::Run run;
  for (cfa::Test start;; start.back() = 1) {
    execute(
        program, query.observed, [&](size_t i) { return i < start.size() ? start[i] : 0; }, SIZE_MAX, run);
    visit(run);
    for (start = run.inputs; !start.empty() && start.back();) start.pop_back();
    if (start.empty()) return;
  }
}

void expectExactVerdicts(Automaton program, const std::string& text, const SolveOptions& options) {
  const Query query = parseQuery(text, program);
  std::vector<bool> feasible(query.goals.size());
  Matcher matcher(*query.goals.sets, program.sites.size());
  forEachRun(program, query, [&](const cfa::Run& run) {
    matcher.load(run.events);
    query.goals.match(
        matcher, [&](GoalId goal) { return !feasible[goal]; }, [&](GoalId goal, uint32_t) { feasible[goal] = true; });
  });
  const Generated generated = generate(program, query, {}, options, {});
  for (GoalId goal = 0; goal < feasible.size(); ++goal)
    ASSERT_EQ(nameOf((*generated.table)[goal].verdict), feasible[goal] ? "covered" : "unreachable")
        << text << ": " << query.goals.nameOf(goal);
}

TEST(TestGeneration, AgreesWithAllRuns) {
  SolveOptions bySearch;
  bySearch.techniques.set(Technique::RandomTests, false);
  for (const Automaton& program : smallPrograms(6, true))
    for (const char* query :
         {"cover @conditionedge", "cover @basicblockentry -> @basicblockentry", "cover @conditionedge . id",
          "cover ^\"id*\" . @calls -> @def(a) $", "cover nodes(@decisionedge) . {a == b} + {c > 1} -> @exit(f)",
          "cover paths(@func(f), 2)", "cover paths(@func(f), 1) -> @calls",
          "cover @conditionedge passing ^not(@call(reach_error))*$", "cover @def(b) . \"not(@def(b))*\" . @use(b)",
          "in @func(main) cover @decisionedge passing (@entry(f) . id*) >= 2 . {a < 2}"})
      for (const SolveOptions& options : {SolveOptions{}, bySearch, SolveOptions{EngineChoice::Cooperation}})
        expectExactVerdicts(program, query, options);
}

TEST(TestGeneration, CarriesGraphsFromBatchToBatch) {
  for (const Automaton& program : smallPrograms(2, true)) {
    for (const bool reuse : {true, false}) {
      SolveOptions options{EngineChoice::Predicate};
      options.techniques.set(Technique::GraphReuse, reuse);
      expectExactVerdicts(program, "cover @conditionedge -> @conditionedge -> @basicblockentry", options);
    }
  }
}

TEST(TestGeneration, NamesTheGoalsThatUseUpTheTime) {
  Automaton program = automataOf(
      {"int main(void) { unsigned n = 0; while (__VERIFIER_nondet_bool()) n++; if (n == 3600000000u) return 1; }"})[0];
  const Query query = parseQuery("cover @conditionedge", program);
  const Generated first = generate(program, query, {}, {.secondsPerTarget = 0.05}, {});
  EXPECT_EQ(first.table->openCount(), 1U);
  EXPECT_EQ(first.resisting.size(), 1U);
  const Generated second = generate(program, query, {.resisting = first.resisting}, {}, {});
  EXPECT_EQ(second.table->openCount(), 1U);
  EXPECT_TRUE(second.resisting.empty());
}

TEST(SimulationModuloX, ExcludesOnlyTheTransitionsThatDiffer) {
  Automaton program = automataOf({"int main(void) { a: b: c: d: return 0; }"})[0];
  const Query query = parseQuery("cover @label(a) -> (@label(b) | @label(c)) -> @label(d)", program);
  const SimulationModuloX simulation(query.goals.automatonOf(std::array{0U}), query.goals.automatonOf(std::array{1U}));
  EXPECT_EQ(simulation.partners, (std::vector<uint32_t>{0, 1, none}));
  for (const Transition& t : simulation.excluded) EXPECT_TRUE(t.from == 2 || t.to == 2);
}

TEST(Patterns, MatchWhatRegularExpressionsDo) {
  Automaton program = automataOf({"int main(void) { a: b: c: return 0; }"})[0];
  std::map<char, SiteId> sites;
  for (SiteId site = 0; site < program.sites.size(); ++site)
    if (program.sites[site].kind == SiteKind::Label) sites[program.sites[site].detail[0]] = site;
  Random random(3);
  using Both = std::pair<std::string, std::string>;
  const std::function<Both(int)> pattern = [&](int depth) -> Both {
    const std::string letter(1, static_cast<char>('a' + random.below(3)));
    if (depth == 0)
      return random.oneIn(5) ? Both{"nodes(@label(" + letter + "))", "(?=" + letter + ")"}
                             : Both{"@label(" + letter + ")", letter};
    const auto [a, x] = pattern(depth - 1);
    const auto [b, y] = pattern(static_cast<int>(random.below(depth)));
    const std::array<Both, 7> forms{{{a + " . " + b, x + y},
                                     {a + " + " + b, x + "|" + y},
                                     {a + " -> " + b, x + ".*" + y},
                                     {a + "*", "(" + x + ")*"},
                                     {a + " >= 2", "(" + x + "){2,}"},
                                     {a + " <= 2", "(" + x + "){0,2}"},
                                     {a + " == 2", "(" + x + "){2}"}}};
    const Both& form = forms[random.below(forms.size())];
    return {"(" + form.first + ")", "(" + form.second + ")"};
  };
  for (int round = 0; round < 200; ++round) {
    const auto [fql, regular] = pattern(2);
    const Query query = parseQuery("cover ^\"" + fql + "\"$", program);
    Matcher matcher(*query.goals.sets, program.sites.size());
    const std::regex expression(regular);
    for (int word = 0; word < 30; ++word) {
      std::string text;
      std::vector<Event> events;
      for (size_t length = random.below(6); length > 0; --length)
        events.push_back({sites[(text += static_cast<char>('a' + random.below(3))).back()]});
      events.push_back({Automaton::endSite});
      matcher.load(events);
      bool matches = false;
      query.goals.match(
          matcher, [](GoalId) { return true; }, [&](GoalId, uint32_t) { matches = true; });
      ASSERT_EQ(matches, std::regex_match(text, expression)) << fql << " on " << text;
    }
  }
}

}  // namespace
}  // namespace cohort
