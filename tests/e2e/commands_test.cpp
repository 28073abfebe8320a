#include "core/base/text.hpp"
#include "sandbox.hpp"

namespace cohort {
namespace {

using Commands = Sandbox;

TEST_F(Commands, TheTutorialFailsExactlyWherePointersWrapWrongly) {
  copyExample();
  const CheckResult result = check();
  EXPECT_EQ(result.status, 1);
  ASSERT_EQ(result.verdicts.size(), 80U) << result.output;
  for (const auto& [cell, verdict] : result.verdicts) {
    const bool broken =
        cell.ends_with("SAFE_WRAP=0 data_intact") && !cell.starts_with("DEPTH=2") && !cell.starts_with("DEPTH=4");
    EXPECT_EQ(verdict, broken ? "fails" : cell.ends_with("fills_up") ? "covered" : "holds") << cell;
  }
  EXPECT_TRUE(mentions(result.output, "  DEPTH, SAFE_WRAP\n"));
  EXPECT_TRUE(mentions(result.output, "No verdict depends on: WIDTH"));
  EXPECT_EQ(check({"--where", "SAFE_WRAP"}).status, 0);
  EXPECT_EQ(check({"--property", "no_*"}).verdicts.size(), 20U);

  const ProcessResult trace =
      cohort({"trace", "data_intact", "--variant", "DEPTH=3,WIDTH=2,SAFE_WRAP=0", "-o", "t.vcd"});
  EXPECT_TRUE(mentions(trace.output, "fifo.sv:54: data_intact fails in step"));
  EXPECT_TRUE(mentions(read("t.vcd"), " data_out $end"));
  EXPECT_TRUE(mentions(cohort({"trace", "data_intact", "--variant", "DEPTH=3"}).output, "4 variants match"));
}

TEST_F(Commands, InitListDiffAndStore) {
  const std::string design =
      "module top #(parameter W = 2, localparam L = 1) (input [W-1:0] a); always @* fits: assert (a < 4); endmodule\n";
  write("a.sv", design);
  ASSERT_EQ(cohort({"init", "a.sv"}).status, 0);
  EXPECT_TRUE(mentions(cohort({"init", "a.sv"}).output, "exists already"));
  EXPECT_EQ(cohort({"list"}).output, "1 variant\n  W=2\n1 property\n  fits\n");
  EXPECT_EQ(check().status, 0);
  write("a.sv", replaceAll(design, "< 4", "< 3"));
  EXPECT_EQ(check().status, 1);
  EXPECT_TRUE(mentions(cohort({"diff"}).output, "Regressions\n  fits: holds -> fails  W=2\n"));
  EXPECT_TRUE(mentions(cohort({"store", "--keep", "1"}).output, "Removed 1 run."));
}

TEST_F(Commands, OneBadVariantIsAnErrorForItselfAlone) {
  write(
      "a.sv",
      "module top #(parameter W = 1) (input a);\nif (W == 2) absent u();\nalways @* p: assert (a || !a);\nendmodule\n");
  const CheckResult result = check({"a.sv", "-P", "W=1..3"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.verdicts, (Cells{{"W=1 p", "holds"}, {"W=2 ", "error"}, {"W=3 p", "holds"}}));
  EXPECT_TRUE(mentions(result.output, "a.sv:2: Module `absent'"));
}

TEST_F(Commands, BadInputNamesItsCause) {
  write("typo.sv", "// note\nmodule top(input a);\n\n  wire b = ;\nendmodule\n");
  write("strict.sv", "`default_nettype none\nmodule top(input wire a);\n  always @* p: assert (b);\nendmodule\n");
  write("none.sv", "module top(input a); endmodule\n");
  write("cut.aig", "aig 5 1 1 1 3\n");
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"strict.sv"}, "strict.sv:3: "},
      {{"typo.sv"}, "typo.sv:4: syntax error"},
      {{"none.sv"}, "no assertions"},
      {{"cut.aig"}, "truncated"},
      {{"gone.sv"}, "gone.sv: no such file"},
      {{"none.sv", "--top", "tpo"}, "no module 'tpo'"},
      {{}, "no cohort.json"},
      {{"none.sv", "--jobs", "0"}, "--jobs"}};
  for (const auto& [arguments, cause] : cases) {
    const CheckResult result = check(arguments);
    EXPECT_EQ(result.status, 2) << cause;
    EXPECT_TRUE(mentions(result.output, cause));
  }
  EXPECT_TRUE(
      mentions(runProcess({"env", "YOSYS=gone", executableFolder() + "/cohort", "check", "none.sv"}, folder).output,
               "YOSYS is set to 'gone'"));
}

TEST_F(Commands, WindowsFilesGiveTheSameResult) {
  copyExample();
  const Cells clean = check({"--where", "DEPTH == 3"}).verdicts;
  for (const char* name : {"fifo.sv", "cohort.json"})
    write(name, "\xEF\xBB\xBF" + replaceAll(read(name), "\n", "\r\n"));
  EXPECT_EQ(check({"--where", "DEPTH == 3", "--store", "other.db"}).verdicts, clean);
}

TEST_F(Commands, AigerFamiliesAndWitnesses) {
  write("toggles.aag", "aag 2 1 1 0 0 1\n2\n4 2\n4\n");
  write("stuck.aag", "aag 2 1 1 0 0 1\n2\n4 4\n4\n");
  EXPECT_EQ(check({"toggles.aag", "stuck.aag"}).verdicts,
            (Cells{{"file=\"toggles.aag\" b0", "fails"}, {"file=\"stuck.aag\" b0", "holds"}}));
  check({"toggles.aag", "--witness", "w.txt"});
  EXPECT_TRUE(read("w.txt").starts_with("1\nb0\n0\n1\n"));
  check({"stuck.aag", "--witness", "w.aag"});
  EXPECT_EQ(check({"w.aag"}).verdicts, (Cells{{"b0", "holds"}}));
}

TEST_F(Commands, ABoundedResultIsUnknownAndNeverCached) {
  write("a.sv",
        "module top(input clk); reg [3:0] n = 0; always @(posedge clk) n <= n == 9 ? 0 : n + 1; always @* p: assert (n "
        "!= 12); endmodule");
  const CheckResult bounded = check({"a.sv", "--engine", "bmc", "--timeout", "0.05"});
  EXPECT_EQ(bounded.status, 3);
  EXPECT_EQ(bounded.verdicts.at("p"), "unknown");
  EXPECT_EQ(check({"a.sv"}).verdicts.at("p"), "holds");
}

}  // namespace
}  // namespace cohort
