#include <nlohmann/json.hpp>

#include "../e2e/sandbox.hpp"
#include "app/runner/test_generation.hpp"
#include "programs.hpp"
#include "storage/store.hpp"

namespace cohort {
namespace {

const std::string program = withPrelude(R"(int puts(const char*);
int main(void) { int x = __VERIFIER_nondet_int();
if (x == -123456) puts("rare");
if (x > 5)
if (x < 3) puts("never");
#if EXTRA
if (__VERIFIER_nondet_ulonglong() == 0xf000000000000001) puts("extra");
#endif
return 0; })");

class Suites : public Sandbox {
 protected:
  CheckResult tests(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"tests", "p.c", "--json", "goals.json"});
    write("goals.json", R"({"results": []})");
    CheckResult result{cohort(arguments)};
    const auto rows = nlohmann::json::parse(read("goals.json"));
    for (const auto& row : rows["results"]) {
      result.verdicts[row["property"]] = row["verdict"];
      result.origins[row["property"]] = row["origin"];
    }
    return result;
  }

  /// What the tests that serve the variant print, when gcc builds it with the harness.
  [[nodiscard]] std::string replayed(const std::string& variant = "") const {
    const auto index = nlohmann::json::parse(read("test-suite/suite.json"));
    std::vector<std::string> command{"gcc", "-w", "p.c", "test-suite/harness.c", "-o", "replay"};
    for (const auto& flag : index["flags"][variant]) command.push_back(flag);
    std::string output = runProcess(command, folder).output;
    for (const auto& test : index["tests"])
      if (std::count(test["variants"].begin(), test["variants"].end(), variant))
        output += runProcess({"sh", "-c", "./replay < test-suite/" + test["file"].get<std::string>()}, folder).output;
    return output;
  }
};

TEST_F(Suites, CoverBranchesNativelyAndProveTheRest) {
  write("p.c", program);
  const CheckResult result = tests({});
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(result.verdicts, (Cells{{"main:3:5:true", "covered"},
                                    {"main:3:5:false", "covered"},
                                    {"main:4:5:true", "covered"},
                                    {"main:4:5:false", "covered"},
                                    {"main:5:5:true", "unreachable"},
                                    {"main:5:5:false", "covered"}}));
  EXPECT_EQ(replayed(), "rare\n");
  EXPECT_FALSE(isFile(folder + "/test-suite/test-3.xml"));
  EXPECT_TRUE(mentions(read("test-suite/test-1.xml"), "test-format testcase 1.1//EN"));
  EXPECT_TRUE(mentions(read("test-suite/metadata.xml"), runProcess({"sha256sum", "p.c"}, folder).output.substr(0, 64)));
}

TEST_F(Suites, TestsServeSeveralVariantsAndOutliveAnEdit) {
  write("p.c", program);
  ASSERT_EQ(tests({"-P", "EXTRA=0,1", "-j", "1"}).status, 0);
  EXPECT_TRUE(mentions(replayed("EXTRA=1"), "extra"));
  EXPECT_TRUE(mentions(replayed("EXTRA=0"), "rare"));
  const auto index = nlohmann::json::parse(read("test-suite/suite.json"));
  EXPECT_TRUE(std::any_of(index["tests"].begin(), index["tests"].end(),
                          [](const auto& test) { return test["variants"].size() == 2; }));
  EXPECT_EQ(tests({"-P", "EXTRA=0,1"}).origins.at("main:5:5:true"), "cached");
  write("p.c", "\n" + program);
  const CheckResult edited = tests({"-P", "EXTRA=0,1"});
  EXPECT_EQ(edited.origins.at("main:4:5:true"), "replayed");
  EXPECT_TRUE(mentions(edited.output, "kept from the last suite"));
}

TEST_F(Suites, ReadPropertyFilesAndReplaceEarlierTests) {
  write("p.c", withPrelude("int puts(const char*); void f(short a, unsigned long long b) {\n"
                           "if (a == -7 && b == 1ULL << 63) { puts(\"hit\"); reach_error(); } }"));
  ASSERT_EQ(tests({"--entry", "f"}).status, 0);
  write("test-suite/notes.txt", "mine");
  write("error.prp", "COVER( init(f()), FQL(COVER EDGES(@CALL(reach_error))) )\r\n");
  EXPECT_EQ(tests({"--goals", "error.prp"}).verdicts.size(), 1U);
  EXPECT_TRUE(mentions(read("test-suite/test-1.xml"), "coversError=\"true\""));
  EXPECT_EQ(replayed(), "hit\n");
  EXPECT_FALSE(isFile(folder + "/test-suite/test-2.xml"));
  EXPECT_EQ(read("test-suite/notes.txt"), "mine");
}

TEST_F(Suites, TheHarnessDefinesEveryInputFunction) {
  write("p.c",
        "int puts(const char*); short __VERIFIER_nondet_level(void);\nint main(void) { if (__VERIFIER_nondet_level() "
        "== -300) puts(\"low\"); }");
  ASSERT_EQ(tests({}).status, 0);
  EXPECT_EQ(replayed(), "low\n");
}

TEST_F(Suites, NoTestDependsOnWhatItCannotControl) {
  write("p.c",
        withPrelude("int main(void) { int unset, x = __VERIFIER_nondet_int(), y = 0;\nif (x != 77777) y = unset;\n"
                    "if (y == 0) x = 1;\n}"));
  const CheckResult result = tests({"--off", "random-tests"});
  EXPECT_EQ(result.verdicts.at("main:3:5:true"), "covered");
  EXPECT_EQ(result.verdicts.at("main:3:5:false"), "unknown");
  EXPECT_EQ(result.status, 3);
  EXPECT_TRUE(mentions(result.output, "uninitialised"));
}

TEST_F(Suites, QueriesSelectTheGoalsThatTheyName) {
  write("p.c",
        withPrelude(
            "int g;\nvoid f(int n) {\nif (n > 0 && n < 9) g = n;\n}\nint main(void) {\nf(__VERIFIER_nondet_int());\n"
            "here: f(g);\nreturn g; }"));
  const auto count = [&](const std::string& query) { return tests({"--goals", query}).verdicts.size(); };
  for (const auto& [query, goals] :
       std::vector<std::pair<std::string, size_t>>{{"branches", 4},
                                                   {"decisions", 2},
                                                   {"blocks", 4},
                                                   {"pairs", 16},
                                                   {"triples", 64},
                                                   {"paths", 9},
                                                   {"cover paths(@func(f), 1)", 3},
                                                   {"cover paths(@func(main), 1)", 1},
                                                   {"Cover @Call(f) + @Label(here)", 3},
                                                   {"cover nodes(@conditionedge)", 2},
                                                   {"in @func(main) cover @calls", 3},
                                                   {"cover setminus(@calls, @call(f))", 1},
                                                   {"cover @3 & @def(g) | @entry(main)", 2},
                                                   {"cover compose(@use(g), @file('p.c'))", 2},
                                                   {"cover (@call(f) + @exit(f)) . {g > 3}", 3}})
    EXPECT_EQ(count(query), goals) << query;
  EXPECT_EQ(tests({"--goals", "cover @exit(main) . {g == 9} + @exit(main) . {g == 8}"}).verdicts,
            (Cells{{"main:exit . {g == 9}", "unreachable"}, {"main:exit . {g == 8}", "covered"}}));
  for (const auto& [query, cause] :
       std::vector<std::pair<std::string, std::string>>{{"cover @blocks", "before 'blocks'"},
                                                        {"cover id*", "before '*'"},
                                                        {"cover @func(nope)", "nothing in the design matches"},
                                                        {"cover {h > 0}", "no variable h"},
                                                        {"cover {g >}", "at the end"},
                                                        {"branch", "one of branches"},
                                                        {"cover " + std::string(500, '('), "nested"},
                                                        {"cover id.id.id.id.id.id.id.id.id", "10 million"}}) {
    const CheckResult result = tests({"--goals", query});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, cause));
  }
}

TEST_F(Suites, TheRunnerExportsASuiteAndShowsThePathToAGoal) {
  write("p.c", program);
  const Project project = projectOfSources({folder + "/p.c"});
  Store store(folder + "/store.db");
  const TestOptions options;
  const TestsResult result = generateTests(project, {{}}, store, options, StopFlag{});
  const int64_t run = store.runs().back().id;
  EXPECT_EQ(exportSuite(store, run, folder + "/test-suite"), result.suite.tests.size());
  EXPECT_EQ(replayed(), "rare\n");
  EXPECT_EQ(pathOfGoal(project, {}, store, run, "main:3:5:true").back().text, "x == -123456 is true");
}

}  // namespace
}  // namespace cohort
