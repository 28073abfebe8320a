#include "engines/paths/search.hpp"

#include "app/runner/program_models.hpp"
#include "core/base/files.hpp"
#include "tests/support/errors.hpp"

namespace cohort::paths {
namespace {

using Lines = std::vector<std::string>;

PathReport search(const std::string& program, const PathQuery& query = {.endlessOnly = true}) {
  const TemporaryFolder folder;
  writeFile(folder.file("a.c"), "int __VERIFIER_nondet_int(void);\n" + program);
  Project project = projectOfSources({folder.file("a.c")});
  project.entry = "f";
  return findPaths(automatonOf(project, {}, {}), query, {});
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
