#include "tests/e2e/sandbox.hpp"

namespace cohort {
namespace {

using PathsCommand = Sandbox;

TEST_F(PathsCommand, PrintsTheConditionAndWritesATestThatNeverEndsNatively) {
  write("a.c", "void f(int x, int y) {\n  while (x <= y) {\n    y = y / 2;\n    x = x * 2;\n  }\n}\n");
  const ProcessResult result = cohort({"tests", "a.c", "--entry", "f", "--endless", "--json", "paths.json"});
  EXPECT_EQ(result.status, 0);
  EXPECT_TRUE(mentions(result.output, "a.c:2: never ends when x == 0 && y == 0\n  by equality; also if integers wrap"));
  EXPECT_TRUE(mentions(result.output, "by monotonicity; assumes signed integers that do not wrap"));
  EXPECT_TRUE(mentions(result.output, "test-1.xml: x = 0, y = 0"));
  EXPECT_TRUE(mentions(result.output, "Wrote 2 tests"));
  EXPECT_TRUE(mentions(read("paths.json"), R"("condition": "x <= y && x + y <= y / 2")"));

  write("watched.c",
        "#include <stdio.h>\n#define f inner\n#include \"a.c\"\n#undef f\n"
        "void f(int x, int y) { puts(\"entered\"); inner(x, y); puts(\"left\"); }\n");
  const ProcessResult native = runProcess(
      {"sh", "-c", "gcc watched.c test-suite/harness.c -o replay && ./replay <test-suite/test-1.xml"}, folder);
  EXPECT_EQ(native.output, "entered\n");
}

TEST_F(PathsCommand, TellsAProofFromAFruitlessSearchForEachVariant) {
  write("a.c", "void f(unsigned char n) { if (n < LIMIT) while (n > 0) n--; }\n");
  write("cohort.json",
        R"({"model": {"sources": ["a.c"], "entry": "f"}, "parameters": {"LIMIT": {"define": [3, 200]}}})");
  const ProcessResult result = cohort({"tests", "--endless"});
  EXPECT_EQ(result.status, 3);
  EXPECT_TRUE(mentions(result.output, "LIMIT=3\nIt always ends"));
  EXPECT_TRUE(mentions(result.output, "LIMIT=200\nNo condition was found within 6 rounds"));
  EXPECT_TRUE(mentions(cohort({"tests", "--ltl", "n == 2 && F n == 0", "--where", "LIMIT == 3"}).output,
                       "meets the formula when n == 2"));
  EXPECT_EQ(cohort({"tests", "--ltl", "F nothing"}).status, 2);
}

}  // namespace
}  // namespace cohort
