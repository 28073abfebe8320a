#include <filesystem>
#include <set>

#include "sandbox.hpp"

namespace cohort {
namespace {

using Semantics = Sandbox;

std::string header(const std::string& text, const std::string& key) {
  const size_t at = text.find("// " + key + ": ");
  return at == std::string::npos ? "" : text.substr(at + key.size() + 5, text.find('\n', at) - at - key.size() - 5);
}

std::string outcomeOf(const CheckResult& result) {
  std::set<std::string> verdicts;
  for (const auto& [cell, verdict] : result.verdicts) verdicts.insert(verdict);
  if (result.status == 2) return "ERROR";
  if (result.status == 1 && verdicts.contains("fails")) return "FAIL";
  return verdicts.contains("vacuous")                                       ? "VACUOUS"
         : result.status == 0 && verdicts == std::set<std::string>{"holds"} ? "PASS"
                                                                            : "other";
}

// Each design's header gives the right outcome and the reason.
TEST_F(Semantics, EveryTrapGetsItsOutcomeFromEitherReader) {
  // Only `read_slang` takes this, so it decides the reader.
  write("slang.sv", "module unused; endmodule module unused_too; endmodule bind unused unused_too u();");
  size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(SOURCE_ROOT "/tests/e2e/traps")) {
    const std::string name = entry.path().stem();
    const std::string text = readFile(entry.path());
    std::vector<std::string> arguments{"--top", "top", entry.path()};
    if (!header(text, "set").empty()) arguments.insert(arguments.begin(), {"-P", header(text, "set")});
    const auto expectOutcome = [&](const CheckResult& result) {
      EXPECT_TRUE(mentions(header(text, "expect"), outcomeOf(result))) << name << "\n" << result.output;
      EXPECT_TRUE(header(text, "rows").empty() || std::to_string(result.verdicts.size()) == header(text, "rows"))
          << name;
    };
    ++count;
    if (name.starts_with("bind_") && !hasSlang()) {
      EXPECT_TRUE(mentions(check(arguments).output, ": bind needs a Yosys with read_slang"));
      continue;
    }
    expectOutcome(check(arguments));
    arguments.emplace_back("slang.sv");
    if (hasSlang() && !mentions(text, "$any")) expectOutcome(check(arguments));
  }
  EXPECT_GT(count, 60U);
}

TEST_F(Semantics, RegistersMemoriesAndSampling) {
  write("data.hex", "3\n1\n2\n");
  write("a.sv", R"(
    module top(input clk, rst_n, we, load, input [1:0] a, d, input [2:0] s);
      reg [1:0] rom [1:3], ram [0:3], q = 0, l = 0, y, started = 0;
      initial $readmemh("data.hex", rom);
      always @(posedge clk) begin if (we) ram[a] <= d; if (we && a == 0) ram[a] <= 2; started <= {started[0], 1'b1}; end
      always @(posedge clk or posedge load) if (load) l <= d; else l <= 0;
      always @(posedge clk or negedge rst_n) if (!rst_n) q <= 3; else begin q <= 1; past_reset: assert (rst_n); end
      always @* case (s) 0: y = 1; 1, 2: if (we) y = 2; else y = a; 5: y = 3; default: y = 0; endcase
      always @* begin
        rom_read: assert (a == 0 || rom[a] == (a == 1 ? 3 : a - 1));
        rom_offset: assert (rom[a] != 0);
        cases: assert (y == (s == 0 ? 1 : s == 1 || s == 2 ? (we ? 2 : a) : s == 5 ? 3 : 0));
        loads: assert (!load || l == d);
        resets: assert (rst_n || q == 3);
      end
      always @(posedge clk) if (started[1]) begin
        if ($past(we)) written: assert (ram[$past(a)] == ($past(a) == 0 ? 2 : $past(d)));
        delayed: assert ($past(d, 2) == $past($past(d)));
        changes: cover ($rose(we) && $stable(a));
      end
      always @* for (integer i = 0; i < 2; i++) each: assert (i == 0 || a[i]);
    endmodule)");
  const Cells expected{{"rom_read", "holds"},    {"rom_offset", "fails"}, {"cases", "holds"},
                       {"loads", "holds"},       {"resets", "holds"},     {"written", "holds"},
                       {"delayed", "holds"},     {"changes", "covered"},  {"past_reset", "holds"},
                       {"for[0].each", "holds"}, {"for[1].each", "fails"}};
  const CheckResult result = check({"a.sv"});
  EXPECT_EQ(result.verdicts, expected) << result.output;
  write("data.hex", "3\n1\n1\n");
  EXPECT_EQ(check({"a.sv"}).verdicts["rom_read"], "fails");
}

TEST_F(Semantics, MacrosHeldInputsResetAndExpectedFailures) {
  write("a.sv", R"(
    module top #(parameter MODE = "slow") (input clk, rst_n, input [1:0] level);
      reg ready, started = 0;
      always @(posedge clk) begin started <= 1; if (!rst_n) ready <= 0; end
      always @* if (started) quiet: assert (!ready);
    `ifdef STRICT
      always @* low: assert (level < 2 || MODE == "fast");
    `endif
    endmodule)");
  write("cohort.json", R"({"model": {"sources": ["a.sv"], "reset": "!rst_n"},
      "parameters": {"MODE": ["slow", "fast"], "STRICT": {"define": [null, 1]}, "level": {"input": [1, 2]}},
      "expect_failures": {"low": "level == 2 && MODE == \"slow\""}})");
  const CheckResult result = check();
  EXPECT_EQ(result.status, 0) << result.output;
  EXPECT_EQ(result.verdicts.size(), 12U);
  for (const auto& [cell, verdict] : result.verdicts)
    EXPECT_EQ(verdict, cell == "MODE=\"slow\" STRICT=1 level=2 low" ? "fails" : "holds") << cell;
}

}  // namespace
}  // namespace cohort
