#include "../e2e/sandbox.hpp"
#include "programs.hpp"

namespace cohort {
namespace {

class CheckC : public Sandbox {
 protected:
  CheckResult checkText(const std::string& text, std::vector<std::string> options = {}) {
    write("p.c", withPrelude(text));
    options.insert(options.begin(), "p.c");
    return check(options);
  }
};

TEST_F(CheckC, UndefinedBehaviourIsAPropertyOfItsOwn) {
  const CheckResult result = checkText(R"(int a[3]; struct { int inner[2], next; } s;
    int *gone(void) { int local = 1; return &local; }
    int main(void) { int x = __VERIFIER_nondet_int(), y = __VERIFIER_nondet_int(), *p = 0, r;
      r = x + 1; r = -y; r = x * y; r = 7 / y; r = x % -1; r = 1u << x; r = x << 1; r = a[x]; s.inner[x & 2] = 1;
      if (x == 1) r = *p;
      if (x == 2) r = *gone();
      p = a; p[y & 3] = 0;
      if (x >= 0 && x < 3) { r = x - 1; r = a[2 - x]; r = 8 >> x; r = 9 / (x | 1); }
      return 0; })");
  Cells expected;
  for (const char* name : {"overflow(x + 1)", "overflow(-y)", "overflow(x * y)", "division(7 / y)", "division(x % -1)",
                           "shift(1u << x)", "overflow(x << 1)", "bounds(a[x])", "bounds(s.inner[x & 2])",
                           "bounds(*p)#2", "bounds(*gone())", "bounds(p[y & 3])"})
    expected[std::string("main.") + name] = "fails";
  for (const char* name :
       {"overflow(x - 1)", "overflow(2 - x)", "bounds(a[2 - x])", "shift(8 >> x)", "division(9 / (x | 1))"})
    expected[std::string("main.") + name] = "holds";
  EXPECT_EQ(result.verdicts, expected);
  EXPECT_EQ(result.status, 1);
}

TEST_F(CheckC, WhatIsNotKnownIsFree) {
  for (const char* body :
       {"int x; if (x == 42)", "int z = 0; if (1 / z == 42)", "int a[1] = {0}; if (a[__VERIFIER_nondet_bool()] == 42)",
        "if (elsewhere == 42)", "port = 0; if (port == 42)", "if (++port == 42)",
        "struct device copy = device; if (copy.status == 42)", "result(1); if (result(0) == 42)",
        "skips(1); if (skips(0) == 42)"}) {
    const CheckResult result =
        checkText(std::string(R"(extern int elsewhere; volatile int port; struct device { volatile int status; } device;
      int result(int c) { if (c) return 1; }
      int skips(int c) { if (!c) goto late; int x = 1; late: return x; }
      int main(void) { )") +
                  body + " reach_error(); }");
    EXPECT_EQ(result.verdicts.at("main.reach_error"), "fails") << body;
  }
}

TEST_F(CheckC, AnAssumptionHidesNoEarlierFailure) {
  const CheckResult result = checkText(R"(
    #include <assert.h>
    void unused(void) { assert(0); }
    int main(void) { int x = __VERIFIER_nondet_int(); assert(x != 3); __VERIFIER_assume(x > 5); assert(x > 4); __VERIFIER_assume(0); })");
  EXPECT_EQ(result.verdicts,
            (Cells{{"main.assert(x != 3)", "fails"}, {"main.assert(x > 4)", "holds"}, {"unused.assert(0)", "holds"}}));
}

TEST_F(CheckC, RefusesByLineUnlessTheCodeIsDead) {
  const std::string before =
      "void *malloc(unsigned long); int pthread_create(); int missing(void); int g, big[9000];\n"
      "int fact(int n) { return n ? n * fact(n - 1) : 1; } int main(void) { if (ON) {\n";
  for (const auto& [code, cause] :
       std::vector<std::pair<std::string, std::string>>{{"malloc(4);", "p.c:3: the heap"},
                                                        {"g = g * 0.5;", "p.c:3: floating point"},
                                                        {"pthread_create();", "p.c:3: threads"},
                                                        {"missing();", "p.c:3: missing has no body"},
                                                        {"fact(__VERIFIER_nondet_int());", "p.c:2: recursion"},
                                                        {"__asm__(\"nop\");", "p.c:3: assembly"},
                                                        {"int v[g + 1];", "p.c:3: an array of variable length"},
                                                        {"g = (long)&g;", "p.c:3: a cast between"},
                                                        {"big[0] = 1;", "p.c:3: an object may have"},
                                                        {"int c __attribute__((cleanup(malloc)));", "p.c:3: "}}) {
    const std::string text = before + code + "\n} if (g) reach_error(); }";
    const CheckResult result = checkText(text, {"-DON=1"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, cause));
    EXPECT_EQ(checkText(text, {"-DON=g"}).status, code.find("cleanup") == std::string::npos ? 0 : 2) << code;
  }
  EXPECT_TRUE(mentions(
      checkText("void done(int *p) { reach_error(); }\nint main() { int c __attribute__((cleanup(done))); }").output,
      "p.c:2: the attribute cleanup"));
  EXPECT_TRUE(
      mentions(checkText("\n__attribute__((constructor)) void early(void) { reach_error(); } int main() {}").output,
               "p.c:2: constructors"));
  std::string sum = "g";
  for (int i = 0; i < 2500; ++i) sum += "^g";
  EXPECT_TRUE(
      mentions(checkText("int g;\nint main() { return " + sum + "; }").output, "p.c:2: this is nested more than"));
  EXPECT_TRUE(mentions(checkText("\nint main() { return x; }").output, "p.c:2: use of undeclared identifier 'x'"));
}

TEST_F(CheckC, LinksFilesAndTakesAnEntrysParametersAsInputs) {
  write("a.c", withPrelude("static int own = 1; extern int shared[]; int limit(void);\n"
                           "void f(unsigned char n, long m) { if (n > limit() + own + shared[1]) reach_error(); if (m "
                           "> 2147483647) reach_error(); }"));
  write("b.c", "\xef\xbb\xbfstatic int own = 250;\r\nint shared[2] = {0, 4};\r\nint limit(void) { return own; }\r\n");
  const auto verdicts = [&](const std::string& model) {
    return check({"a.c", "b.c", "--entry", "f", "--data-model", model, "--property", "*reach*"}).verdicts;
  };
  EXPECT_EQ(verdicts("LP64"), (Cells{{"f.reach_error", "holds"}, {"f.reach_error#2", "fails"}}));
  EXPECT_EQ(verdicts("ILP32").at("f.reach_error#2"), "holds");
  EXPECT_TRUE(mentions(check({"a.c", "b.c", "--entry", "limt"}).output, "did you mean 'limit'"));
}

TEST_F(CheckC, NamesAreTheSameInEveryVariant) {
  const CheckResult result =
      checkText("int main(void) {\n#if A\nif (0) reach_error();\n#endif\nreach_error(); }", {"-P", "A=0,1"});
  EXPECT_EQ(result.verdicts, (Cells{{"A=0 main.reach_error#2", "fails"},
                                    {"A=1 main.reach_error", "holds"},
                                    {"A=1 main.reach_error#2", "fails"}}));
}

TEST_F(CheckC, InitFindsTheFeatures) {
  write("p.c", withPrelude("\n#ifndef SIZE\n#define SIZE 1\n#endif\nint main(void) {\n#if defined(A) && !defined B || "
                           "defined(__GNUC__) && 0\nreach_error();\n#endif\n}"));
  ASSERT_EQ(cohort({"init", "p.c"}).status, 0);
  EXPECT_EQ(check().verdicts, (Cells{{"A=1 B=null main.reach_error", "fails"}}));
}

TEST_F(CheckC, TheCacheSeesHeadersChangeAndAppear) {
  makeFolders(folder + "/include");
  write("include/limit.h", "#define LIMIT 0\n");
  const auto run = [&] {
    return checkText("\n#include \"limit.h\"\nint main(void) { if (LIMIT) reach_error(); }", {"-I", "include"});
  };
  EXPECT_EQ(run().status, 0);
  EXPECT_EQ(run().origins.at("main.reach_error"), "cached");
  EXPECT_EQ(cohort({"report", "--format", "json"}).output.find("stale"), std::string::npos);
  write("include/limit.h", "#define LIMIT 1\n");
  EXPECT_EQ(run().status, 1);
  write("limit.h", "#define LIMIT 0\n");
  EXPECT_EQ(run().status, 0);
}

TEST_F(CheckC, ATraceIsAPathThroughTheSource) {
  checkText(
      "int total;\nvoid add(int n) {\ntotal = n ^ 1;\n}\nint main(void) {\nint x = "
      "__VERIFIER_nondet_int();\nadd(x);\nif (total == 43)\nreach_error(); }");
  const std::string output = cohort({"trace", "main.reach_error", "p.c"}).output;
  for (const char* part :
       {"p.c:6", "input 42, x = 42", "n = 42", "total = 43", "total == 43 is true", "reach_error() is reached"})
    EXPECT_TRUE(mentions(output, part));
}

TEST_F(CheckC, TheExampleFailsWhereTwoFeaturesMeet) {
  const std::string example = SOURCE_ROOT "/examples/radio";
  const std::vector<std::string> few{example, "--store", "s.db", "--where",
                                     "WINDOW == 2 && !CREDITS && !URGENT && !STATISTICS"};
  const CheckResult result = check(few);
  ASSERT_EQ(result.status, 1) << result.output;
  for (const auto& [cell, verdict] : result.verdicts) {
    const bool fails =
        cell.find("RETRY=1 SLEEP=1 KEEPALIVE=null") != std::string::npos && cell.ends_with("assert(l->awake)");
    EXPECT_EQ(verdict, fails ? "fails" : "holds") << cell;
  }
}

TEST_F(CheckC, SaysWhatToInstallWithoutClang) {
  write("p.c", "int main(void) {}");
  ASSERT_EQ(runProcess({"cp", executableFolder() + "/cohort", folder}).status, 0);
  EXPECT_TRUE(mentions(runProcess({"./cohort", "check", "p.c"}, folder).output, "libclang-cpp14-dev"));
  EXPECT_EQ(runProcess({"ldd", "./cohort"}, folder).output.find("clang"), std::string::npos);
}

}  // namespace
}  // namespace cohort
