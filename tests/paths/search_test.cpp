#include "engines/paths/search.hpp"

#include "app/runner/program_models.hpp"
#include "core/base/files.hpp"
#include "core/program/condition.hpp"
#include "tests/support/errors.hpp"

namespace cohort::paths {
namespace {

using Lines = std::vector<std::string>;

cfa::Automaton parsed(const std::string& program) {
  const TemporaryFolder folder;
  writeFile(folder.file("a.c"), "int __VERIFIER_nondet_int(void);\n" + program);
  Project project = projectOfSources({folder.file("a.c")});
  project.entry = "f";
  return automatonOf(project, {}, {});
}

PathReport search(const std::string& program, const PathQuery& query = {.endlessOnly = true}) {
  return findPaths(parsed(program), query, {});
}

/// "x >= y [monotonicity, no wrap]".
Lines linesOf(const PathReport& report) {
  Lines lines;
  for (const PathFinding& finding : report.findings) {
    const char* method = finding.method == Method::Finite     ? "finite"
                         : finding.method == Method::Equality ? "equality"
                                                              : "monotonicity";
    lines.push_back(finding.condition + " [" + method + (finding.merged ? ", merged" : "") +
                    (finding.assumesNoWrapping ? ", no wrap" : "") + (finding.readsUninitialised ? ", no test" : "") +
                    "]");
  }
  return lines;
}
Lines endless(const std::string& program) { return linesOf(search(program)); }
Lines meeting(const std::string& formula, const std::string& program) { return linesOf(search(program, {formula})); }

TEST(Endless, TheTalksProgramsGetNoCondition) {
  EXPECT_EQ(endless("void f(int x, int y, int z) { while (x <= y && z > 0) { y = y / 2; x = x * 2; z = z - 1; } }"),
            Lines{});
  EXPECT_EQ(endless("void f(int x, int y, int z) { while (x >= y) { x = x - 1; y = y + 1; z = z * 2; } }"), Lines{});
}

TEST(Endless, TheirDivergingVariantsGetTheirConditions) {
  EXPECT_EQ(endless("void f(int x, int y) { while (x <= y) { y = y / 2; x = x * 2; } }"),
            (Lines{"x == 0 && y == 0 [equality]", "x <= y && x + y <= y / 2 [monotonicity, no wrap]"}));
  EXPECT_EQ(endless("void f(int x, int y, int z) { while (x >= y) { x = x + 1; y = y - 1; z = z * 2; } }"),
            Lines{"x >= y [monotonicity, no wrap]"});
}

TEST(Endless, MonotonicityInOneStateIsNotEnough) {
  EXPECT_EQ(endless("void f(int x, int y) { while (x >= 0) { x += y; y--; } }"), Lines{});
}

TEST(Endless, NarrowAndUnsignedIntegersWrap) {
  EXPECT_EQ(endless("void f(signed char x, signed char y) { while (x >= y) { x++; y--; } }"), Lines{});
  EXPECT_EQ(endless("void f(unsigned x) { while (x > 5) x++; }"), Lines{});
  EXPECT_EQ(endless("void f(int n) { for (unsigned char i = 0; i < n; i++) {} }"), Lines{"n > 255 [monotonicity]"});
}

TEST(Endless, BranchesAreMergedIntoOneTransition) {
  const std::string loop = "void f(int x) { while (x > 1) { if (PowerTwo(x - 1)) x = 4 * (x - 1); else x = x - 1; } }";
  EXPECT_EQ(endless("int PowerTwo(int n) { return (n & (n - 1)) == 0; }" + loop),
            Lines{"x > 1 [monotonicity, merged, no wrap]"});
  EXPECT_EQ(endless("int PowerTwo(int n) { return n > 1 && (n & (n - 1)) == 0; }" + loop),
            Lines{"x > 2 [monotonicity, merged, no wrap]"});
}

TEST(Endless, ConditionsArePulledBackThroughThePrefix) {
  EXPECT_EQ(
      endless(
          "void f(int a) { int n = 0; for (int i = 0; i < 100; i++) n += 2; if (a < 0) return; while (a == n) {} }"),
      Lines{"a == 200 [equality]"});
  EXPECT_EQ(endless("void f(int a) { int t = 0; while (a == 7) t = 1 - t; }"), Lines{"a == 7 [equality]"});
  EXPECT_EQ(endless("void f(int a) { if (a & 4) for (;;); }"), Lines{"(a & 4) != 0 [equality]"});
  EXPECT_EQ(endless("void f(void) { int u; while (u > 3) {} }"), Lines{"uninitialised(u) > 3 [equality, no test]"});
}

TEST(Endless, InputsOfTheLoopRepeat) {
  const PathReport report = search(
      "void f(void) { int key = __VERIFIER_nondet_int(); int c; do c = __VERIFIER_nondet_int(); while (c == key && key "
      "> 40); }");
  EXPECT_EQ(linesOf(report), Lines{"key > 40 && key == c [equality]"});
  EXPECT_EQ(report.findings.at(0).inputs.at(0).value, report.findings.at(0).repeatedInputs.at(0).value);
}

TEST(Endless, OnlyAnExhaustedSearchSaysThatEveryRunEnds) {
  EXPECT_TRUE(search("int f(int a) { int s = 0; for (int i = 0; i < 50; i++) s += a; return s; }").exhaustive);
  EXPECT_TRUE(search("void f(int a) { if (a < 4) while (a > 0) a--; }").exhaustive);
  EXPECT_FALSE(search("void f(int a) { while (a > 0) a--; }").exhaustive);
}

std::string randomLoop(Random& random) {
  const auto pick = [&](const Lines& choices) { return choices[random.below(choices.size())]; };
  const auto test = [&] {
    std::string text = pick({"x", "y", "x + y", "x - y"});
    text += pick({" < ", " >= ", " != ", " == ", " > "});
    return text + pick({"0", "2", "-1", "y"});
  };
  const auto step = [&] {
    const std::string target = pick({"x = ", "y = "});
    return target + pick({"x + 1", "y - 1", "x + y", "x - y", "y / 2", "2 * x", "-y", "x", "y", "x % 3"}) + "; ";
  };
  std::string text = "void f(long x, long y) { while (" + test();
  if (random.oneIn(3)) text += pick({" && ", " || "}), text += test();
  text += ") { " + step();
  if (random.oneIn(2)) text += "if (" + test() + ") ";
  return text + step() + "} }";
}

/// Follows the run for as long as its values cannot have overflowed.
bool endsSoon(const cfa::Automaton& automaton, const std::array<int64_t, 2>& inputs) {
  cfa::Machine machine(automaton);
  size_t read = 0;
  for (size_t rounds = 0; rounds < 25;) {
    const cfa::Edge* edge = machine.next();
    if (!edge) return true;
    machine.take(*edge, [&](size_t) { return edge->kind == cfa::EdgeKind::Input ? inputs.at(read++) : 0; });
    rounds += edge->to <= edge->from;
  }
  return false;
}

TEST(Endless, PrintedConditionsAgreeWithRunningRandomLoops) {
  Random random;
  size_t confirmed = 0;
  for (int round = 0; round < 30; ++round) {
    const std::string program = randomLoop(random);
    cfa::Automaton automaton = parsed(program);
    const PathReport report = findPaths(automaton, {.endlessOnly = true, .depth = 2}, {});
    std::vector<cfa::Term> conditions;
    std::string unknown;
    for (const PathFinding& finding : report.findings)
      if (finding.condition.find('?') == std::string::npos)
        conditions.push_back(cfa::parseCondition(automaton, finding.condition, "f", unknown));
    std::vector<uint64_t> values(automaton.variables.size());
    for (int64_t point = 0; point < 169; ++point) {
      const std::array inputs{point % 13 - 6, point / 13 - 6};
      for (size_t i = 0; i < 2; ++i) values[automaton.parameters[i]] = inputs.at(i);
      const bool isPromised = std::any_of(conditions.begin(), conditions.end(), [&](cfa::Term condition) {
        return automaton.terms.evaluate(condition, values);
      });
      confirmed += isPromised;
      if (!isPromised && !report.exhaustive) continue;
      ASSERT_EQ(endsSoon(automaton, inputs), report.exhaustive)
          << program << " from " << inputs[0] << ", " << inputs[1];
    }
  }
  EXPECT_GT(confirmed, 500U);
}

TEST(Ltl, DirectsTheSearch) {
  const std::string counting = "void f(int x, int n) {\nwhile (x < n)\nx++;\ndone: ;\n}";
  EXPECT_EQ(meeting("x == 4 && (x == 4 U (x == 5 && X X at(done)))", counting), Lines{"x == 4 && n == 5 [finite]"});
  EXPECT_EQ(meeting("G !at(4)", counting), Lines{"x >= n [finite]"});
  EXPECT_EQ(meeting("x == 0 && F (at(done) && O at(4) && x == 2)", counting), Lines{"x == 0 && n == 2 [finite]"});
  const PathReport none = search("void f(int x) { x = 1; }", {"F G x == 2"});
  EXPECT_TRUE(none.findings.empty() && none.exhaustive);
}

TEST(Ltl, ALoopMustMeetItsRecurringObligations) {
  const std::string server =
      "void f(int mode) { int busy = 0; for (;;) { if (mode == 3) { serve: busy = 1; } busy = 0; } }";
  for (const std::string& line : meeting("G F at(serve)", server)) EXPECT_TRUE(line.starts_with("mode == 3 [")) << line;
  EXPECT_EQ(meeting("G F at(serve)", server).size(), 1U);
  EXPECT_TRUE(meeting("F G !at(serve)", server).at(0).starts_with("mode != 3 ["));
}

TEST(Ltl, BadFormulasNameTheirCause) {
  const auto refusal = [](const std::string& formula) {
    return refusalOf([&] { search("void f(int x) { x++; }", {formula}); });
  };
  EXPECT_TRUE(mentions(refusal("F y > 0"), "reads y, which is no variable of f"));
  EXPECT_TRUE(mentions(refusal("F at(nowhere)"), "no such label"));
  EXPECT_TRUE(mentions(refusal("F (x > 0"), "not closed"));
}

}  // namespace
}  // namespace cohort::paths
