#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/base/text.hpp"
#include "core/space/variants.hpp"
#include "sandbox.hpp"

namespace cohort {
namespace {

struct Reports : Sandbox {
  [[nodiscard]] std::string report(const std::string& format, const std::vector<std::string>& more = {}) const {
    std::vector<std::string> arguments{"report", "--format", format, "-o", "report.out"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const ProcessResult result = cohort(arguments);
    EXPECT_EQ(result.status, 0) << result.output;
    return read("report.out");
  }
  static size_t occurrences(const std::string& text, const std::string& part) {
    return (text.size() - replaceAll(text, part, "").size()) / part.size();
  }
};

TEST_F(Reports, TheRuleSelectsExactlyTheFailingVariants) {
  copyExample();
  const CheckResult result = check();
  EXPECT_TRUE(mentions(result.output, "data_intact fails when (DEPTH == 3 || DEPTH >= 5) && !SAFE_WRAP\n"));
  const Project project = loadProject(folder + "/cohort.json");
  for (const std::string property : {"data_intact", "no_overflow"}) {
    ASSERT_EQ(cohort({"explain", property, "--json", "rule.json"}).status, 0);
    const Expression rule(nlohmann::json::parse(read("rule.json"))["fails_when"], project.parameterNames());
    for (const Variant& variant : enumerateVariants(project))
      EXPECT_EQ(rule.holds(variant),
                result.verdicts.at(replaceAll(describe(project, variant), ",", " ") + " " + property) == "fails");
  }
  EXPECT_TRUE(mentions(cohort({"explain", "data_intact", "--variant", "DEPTH=6,WIDTH=1,SAFE_WRAP=0"}).output,
                       "differ by\n     SAFE_WRAP=1\n"));
  EXPECT_TRUE(mentions(cohort({"explain", "data_intakt"}).output, "did you mean 'data_intact'"));
  EXPECT_TRUE(mentions(cohort({"select"}).output, "14 of 20 variants meet all 3 requirements."));
  const ProcessResult none = cohort({"select", "--where", "DEPTH == 3 && !SAFE_WRAP"});
  EXPECT_EQ(none.status, 1);
  EXPECT_TRUE(mentions(none.output, "none meets data_intact"));
}

TEST_F(Reports, PartialRunsAddUpAndEditsMakeThemStale) {
  copyExample();
  check({"--where", "DEPTH == 3"});
  EXPECT_TRUE(mentions(cohort({"explain", "data_intact"}).output,
                       "is undecided in 16 of 20 variants, exactly when\n     DEPTH != 3"));
  EXPECT_EQ(occurrences(report("junit"), R"(<error type="unchecked")"), 64U);
  check({"--where", "DEPTH != 3"});
  check({"--property", "no_overflow"});
  EXPECT_EQ(occurrences(report("csv"), "\r\n"), 81U);
  EXPECT_EQ(nlohmann::json::parse(report("json"))["results"].size(), 80U);
  EXPECT_TRUE(mentions(report("junit"), R"(<testsuites name="fifo" tests="80" failures="6" errors="0")"));
  const std::string page = report("html");
  for (const char* part : {"fifo.sv:54", "first differs in step", "Pareto front", "no verdict changed", "Yosys 0."})
    EXPECT_TRUE(mentions(page, part));

  write("fifo.sv", replaceAll(read("fifo.sv"), "SAFE_WRAP &&", "1 &&") + "module spare; endmodule\n");
  EXPECT_TRUE(mentions(report("md"), "stale: fifo.sv has changed"));
  EXPECT_EQ(occurrences(report("junit"), R"(<error type="stale")"), 80U);
}

TEST_F(Reports, AStoreIsEnough) {
  write("a.sv", "module top #(parameter W = 1) (input [W-1:0] a); always @* fits: assert (a < 4); endmodule\n");
  check({"a.sv", "-P", "W=1..4", "--store", "s.db"});
  EXPECT_TRUE(mentions(report("md", {"--store", "s.db"}), "It fails in step 0."));
  std::filesystem::remove(folder + "/a.sv");
  EXPECT_TRUE(mentions(cohort({"explain", "fits", "--store", "s.db"}).output, "W >= 3"));
  write("old.db", readFile(SOURCE_ROOT "/tests/storage/format1.db"));
  EXPECT_TRUE(mentions(report("html", {"--store", "old.db"}), "(DEPTH == 3 || DEPTH &gt;= 5) &amp;&amp; !SAFE_WRAP"));
  EXPECT_TRUE(mentions(cohort({"report", "-o", "x.html"}).output, "there is no store here"));
}

TEST_F(Reports, NamesStayTextAndUnknownNeverPasses) {
  write("a.aag", "aag 2 1 1 0 0 1\n2\n4 2\n4\ni0 <i>\x01\xff\nb0 =<b>\"a|b\"&[x](y)\n");
  EXPECT_EQ(check({"a.aag"}).status, 1);
  for (const char* format : {"html", "junit"}) {
    const std::string text = report(format);
    EXPECT_TRUE(mentions(text, "=&lt;b&gt;&quot;a|b&quot;&amp;[x](y)"));
    for (const char* markup : {"<i>", "<b>\"", "\x01", "\xff"}) EXPECT_EQ(text.find(markup), std::string::npos);
  }
  EXPECT_TRUE(mentions(report("md"), R"(| \=\<b\>"a\|b"\&\[x\](y) |)"));
  EXPECT_TRUE(mentions(report("csv"), "\r\n\"'=<b>\"\"a|b\"\"&[x](y)\",fails,"));

  write("a.sv",
        "module top(input clk); reg [3:0] n = 0; always @(posedge clk) n <= n == 9 ? 0 : n + 1; always @* p: assert (n "
        "!= 12); endmodule");
  check({"a.sv", "--engine", "bmc", "--timeout", "0.05"});
  EXPECT_TRUE(mentions(report("junit"), R"(<error type="unknown")"));
}

}  // namespace
}  // namespace cohort
