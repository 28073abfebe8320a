#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "core/base/text.hpp"
#include "sandbox.hpp"

namespace cohort {
namespace {

class HardwareTests : public Sandbox {
 protected:
  /// A counter that stops at LAST, beside a register that no property reads.
  static constexpr const char* design = R"(module top #(parameter LAST = 2) (input clk, up, clear, input [1:0] d);
  reg [2:0] n = 0;
  reg [1:0] aside = 0;
  always @(posedge clk) if (clear) n <= 0; else if (up && n < LAST) n <= n + 1;
  always @(posedge clk) aside <= {1'b0, d[0]};
`ifdef YOSYS
  always @* begin
    assume (!(clear && n == 1));
    empty: cover (n == 0);
    full: cover (n == LAST);
    five: cover (n == 5);
  end
`else
  always @(posedge clk) $display("n=%0d aside=%0d", n, aside);
`endif
endmodule
)";

  HardwareTests() { write("a.sv", design); }

  CheckResult generate(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"tests", "--json", "goals.json"});
    CheckResult result{cohort(arguments)};
    if (result.status == 2) return result;
    const auto document = nlohmann::json::parse(read("goals.json"));
    for (const auto& row : document["results"]) {
      const std::string cell =
          (row["variant"].empty() ? "" : row["variant"]["LAST"].dump() + " ") + row["property"].get<std::string>();
      result.verdicts[cell] = row["verdict"];
      result.origins[cell] = row["origin"];
    }
    return result;
  }
  [[nodiscard]] nlohmann::json tests() const { return nlohmann::json::parse(read("test-suite/suite.json"))["tests"]; }
};

TEST_F(HardwareTests, CoversAndTogglesAreCoveredOrProvedUnreachable) {
  const CheckResult result = generate({"a.sv"});
  EXPECT_EQ(result.status, 0) << result.output;
  const std::set<std::string> unreachable{"five", "n[2]:rises", "n[2]:falls", "aside[1]:rises", "aside[1]:falls"};
  EXPECT_EQ(result.verdicts.size(), 3U + 2 * 5);
  for (const auto& [goal, verdict] : result.verdicts)
    EXPECT_EQ(verdict, unreachable.contains(goal) ? "unreachable" : "covered") << goal;
  EXPECT_TRUE(mentions(read("test-suite/test-1.vcd"), " aside $end"));
}

TEST_F(HardwareTests, SequencesAreInOrderAndKeepToTheAssumptions) {
  EXPECT_EQ(generate({"a.sv", "--goals", "full -> empty -> full", "-P", "LAST=1,2"}).verdicts,
            (Cells{{"1 full -> empty -> full", "unreachable"}, {"2 full -> empty -> full", "covered"}}));
  EXPECT_EQ(generate({"a.sv", "--goals", "pairs"}).verdicts.size(), 9U);
  EXPECT_EQ(generate({"a.sv", "--goals", "f*l -> toggles(aside)"}).verdicts.at("full -> aside[0]:falls"), "covered");
  EXPECT_TRUE(mentions(generate({"a.sv", "--goals", "covers -> "}).output, "expected covers, toggles"));
  EXPECT_TRUE(mentions(generate({"a.sv", "--goals", "absent"}).output, "nothing in the design matches"));
}

TEST_F(HardwareTests, EachBenchMeetsItsGoalsInIcarusAtTheStatedSteps) {
  generate({"a.sv", "-P", "LAST=2,5,7", "--goals", "covers + toggles(n)"});
  size_t confirmed = 0;
  for (const auto& test : tests()) {
    for (const auto& run : test["runs"]) {
      const std::string output =
          runProcess({"sh", "-c", R"(iverilog -g2012 -s cohort_bench "test-suite/$0" a.sv && vvp a.out)", run["bench"]},
                     folder)
              .output;
      const auto countAt = [&](size_t step) { return leadingNumber(split(output, '\n').at(step).substr(2)); };
      for (const auto& [goal, step] : run["goals"].get<std::map<std::string, size_t>>()) {
        ++confirmed;
        if (!goal.starts_with("n[")) {
          const int64_t last = leadingNumber(run["variant"].get<std::string>().substr(5));
          EXPECT_EQ(countAt(step), goal == "empty" ? 0 : goal == "five" ? 5 : last) << output;
          continue;
        }
        const int bit = goal[2] - '0';
        EXPECT_EQ(countAt(step) >> bit & 1, goal.ends_with("rises")) << goal << output;
        EXPECT_EQ(countAt(step - 1) >> bit & 1, goal.ends_with("falls")) << goal << output;
      }
    }
  }
  EXPECT_EQ(confirmed, (2U + 4) + (3 + 6) + (3 + 6));
}

TEST_F(HardwareTests, FewTestsServeTheSpaceAndSurviveAnEdit) {
  const std::vector<std::string> space{"a.sv", "-P", "LAST=1..7"};
  const Cells before = generate(space).verdicts;
  const size_t count = tests().size();
  EXPECT_LT(count, 7U);
  write("a.sv", replaceAll(design, "n + 1", "n - 7"));
  const CheckResult after = generate(space);
  EXPECT_EQ(after.verdicts, before);
  for (const auto& [cell, verdict] : after.verdicts)
    EXPECT_TRUE(verdict != "covered" || after.origins.at(cell) == "replayed") << cell;
  EXPECT_LE(tests().size(), count);
  EXPECT_TRUE(mentions(after.output, std::to_string(tests().size()) + " of them kept"));
  std::vector<std::string> alone = space;
  alone.emplace_back("--no-reuse");
  EXPECT_EQ(generate(alone).verdicts, before);
  write("test-suite/test-mine.sv", "");
  generate({"a.sv", "--goals", "full"});
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder + "/test-suite"), {}), 4);
}

TEST_F(HardwareTests, ACircuitsLatchesAreItsRegisters) {
  write("a.aag", "aag 3 1 2 0 0\n2\n4 2\n6 6\nl0 follows\nl1 stuck\n");
  EXPECT_EQ(generate({"a.aag"}).verdicts, (Cells{{"follows:rises", "covered"},
                                                 {"follows:falls", "covered"},
                                                 {"stuck:rises", "unreachable"},
                                                 {"stuck:falls", "unreachable"}}));
}

}  // namespace
}  // namespace cohort
