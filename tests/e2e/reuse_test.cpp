#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/runner/run.hpp"
#include "core/base/text.hpp"
#include "sandbox.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

using Reuse = Sandbox;

std::set<std::string> originsOf(const CheckResult& result, std::string_view ending = {}) {
  std::set<std::string> origins;
  for (const auto& [cell, origin] : result.origins)
    if (cell.ends_with(ending)) origins.insert(origin);
  return origins;
}

TEST_F(Reuse, EachEditCostsNoMoreThanItMust) {
  copyExample();
  const CheckResult cold = check({"--jobs", "1"});
  EXPECT_TRUE(originsOf(cold).contains("duplicate"));
  EXPECT_TRUE(originsOf(cold).contains("replayed"));
  EXPECT_EQ(originsOf(check()), std::set<std::string>{"cached"});
  write("fifo.sv", "// a note\n" + replaceAll(read("fifo.sv"), "ahead", "before_it"));
  EXPECT_EQ(originsOf(check()), std::set<std::string>{"duplicate"});
  const CheckResult rechecked = check({"--recheck"});
  EXPECT_EQ(rechecked.verdicts, cold.verdicts);
  EXPECT_TRUE(originsOf(rechecked, "data_intact").contains("reused"));
  EXPECT_FALSE(originsOf(rechecked).contains("cached"));
}

TEST_F(Reuse, HeldInputsThatMakeNoDifferenceShareOneCircuit) {
  write("a.sv", "module top(input on, input [1:0] level, a); always @* p: assert (!on || a <= level); endmodule");
  write("cohort.json",
        R"({"model": {"sources": ["a.sv"]}, "parameters": {"level": {"input": [2, 3, 4]}, "on": {"input": [0, 1]}}})");
  const Cells expected{{"level=2 on=0 p", "holds"},
                       {"level=2 on=1 p", "fails"},
                       {"level=3 on=0 p", "holds"},
                       {"level=3 on=1 p", "holds"}};
  EXPECT_EQ(check({"--where", "level < 4", "--jobs", "1"}).verdicts, expected);
  EXPECT_EQ(check({"--where", "!on", "--jobs", "1", "--recheck"}).verdicts.at("level=4 on=0 "), "error");
}

/// Two modules whose every choice is a number, so that an edit can reach either.
std::string designOf(const std::array<size_t, 7>& c) {
  return fmt::format(R"(
    module lane #(parameter W = 2) (input clk, go, output reg [W-{5}:0] n = {0});
      always @(posedge clk) if (go) n <= n == {1} ? 0 : n + 1 + {2} % 2;
      always @* small_enough: assert (n != 7 - {3});
    endmodule
    module top #(parameter W = 2, K = 0) (input clk, a, b);
      wire [3:0] x, y;
      lane #(W) left(clk, a, x);
      lane #(W) right(clk, K ? a : b, y);
      always @* begin if ({4} == 0) assume (!(a && b)); apart: assert (x + y != 3 + {6} + K); meet: cover (x == y && x > {4}); end
    endmodule)",
                     c[0], c[1] + 2, c[2], c[3], c[4], c[5] % 2, c[6]);
}

/// Valid records with wrong content, which only rechecking can catch.
void scrambleHints(const std::string& path, Random& random) {
  Store store(path);
  for (const std::string& variant : store.variantsWithHints("top")) {
    Hints hints = store.hints("top", variant).value();
    for (Clause& lemma : hints.seeds.lemmas) lemma[0] = lemma[0] ^ random.oneIn(2);
    for (uint32_t latch = 1; latch <= hints.latches.size(); ++latch)
      hints.seeds.lemmas.push_back({Lit::of(latch, true)});
    for (Trace& trace : hints.seeds.traces) trace.steps[0].flip();
    store.putHints("top", variant, hints);
  }
  store.flush();
}

TEST_F(Reuse, NeverChangesAVerdict) {
  Random random(11);
  std::array<size_t, 7> choices{};
  write("cohort.json",
        R"({"name": "top", "model": {"sources": ["a.sv"]}, "parameters": {"W": [2, 3], "K": [0, 1, 2]}})");
  const std::string path = folder + "/.cohort/store.db";
  for (int round = 0; round < 24; ++round) {
    choices[random.below(choices.size())] = random.below(4);
    write("a.sv", designOf(choices));
    if (round % 3 == 1)
      runProcess({"env", "TMPDIR=" + root.path(), "timeout", "-s", round % 2 ? "INT" : "KILL", "0.03",
                  executableFolder() + "/cohort", "check"},
                 folder);
    if (round % 3 == 2) scrambleHints(path, random);
    const CheckResult warm = check();
    ASSERT_EQ(warm.verdicts.size(), 24U) << warm.output;
    ASSERT_EQ(warm.verdicts, check({"--no-reuse", "--store", "cold.db"}).verdicts) << "round " << round;
  }
}

TEST_F(Reuse, Ic3AndCarResumeFromStoredFrames) {
  const std::string design = R"(
    module top(input clk, input [1:0] go);
      reg [5:0] a = 0, b = 0, c = 0;
      always @(posedge clk) begin a <= a + go[0] + 1; b <= b + a; c <= c ^ (b + go[1]); end
      always @* p: assert (!(a == 13 && b == 5 && c == 38));
    endmodule)";
  write("a.sv", design);
  const Project project = projectOfSources({folder + "/a.sv"});
  for (const EngineChoice engine : {EngineChoice::Ic3, EngineChoice::CarBackward, EngineChoice::CarForward}) {
    RunOptions options{{.engine = engine}};
    options.recheck = true;
    options.solving.techniques.set(Technique::Replay, false);
    const auto run = [&] {
      Store store(fmt::format("{}/{}.db", folder, static_cast<int>(engine)));
      return runChecks(project, enumerateVariants(project), store, options, false);
    };
    const RunResult cold = run();
    const RunResult warm = run();
    EXPECT_EQ(cold.outcomes[0].results.at(0).origin, Origin::Solved);
    EXPECT_EQ(warm.outcomes[0].results.at(0).origin, Origin::Repaired);
    EXPECT_EQ(warm.outcomes[0].results.at(0).verdict, Verdict::Fails);
    EXPECT_LT(warm.counts.queries, cold.counts.queries) << static_cast<int>(engine);
  }
}

}  // namespace
}  // namespace cohort
