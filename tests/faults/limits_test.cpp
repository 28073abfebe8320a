// Input past a stated limit is refused within a little memory and CPU time, where trying it would take all of either.
#include <fmt/core.h>

#include "faults.hpp"

namespace cohort {
namespace {

std::string times(size_t count, const std::string& text) { return replaceAll(std::string(count, '@'), "@", text); }
std::string moduleWith(const std::string& body) { return "module top(input clk, a);\n" + body + "\nendmodule\n"; }
std::string projectWith(const std::string& rest) { return R"({"model": {"sources": ["top.sv"]}, )" + rest + "}"; }

/// Forty definitions, each of which uses the one before twice.
std::string doubling(const char* pattern) {
  std::string text;
  for (int level = 0; level < 40; ++level) text += fmt::format(fmt::runtime(pattern), level + 1, level);
  return text;
}

TEST_F(Faults, InputPastALimitIsRefusedUnderACap) {
  struct Case {
    std::string file, text, cause;
  };
  const std::string range = R"({"from": 1, "to": 99999})";
  const std::vector<Case> cases{
      {"a.json", projectWith(R"("parameters": {"LAST": )" + range + R"(, "B": )" + range + "}"), "a million variants"},
      {"a.json", projectWith(R"("parameters": {"LAST": {"from": 0, "to": 1000000000000}})"), "100,000 values"},
      {"a.json", projectWith(R"("constraints": [")" + times(100'000, "(") + R"("])"), "nested too deeply"},
      {"a.json", times(100'000, "["), "a.json:1: the file is nested too deeply"},
      {"a.sv", "`define A `A\n" + moduleWith("`A"), "a.sv:3: macros or includes expand without end"},
      {"a.sv", "`define A0 a\n" + doubling("`define A{0} `A{1} + `A{1}\n") + moduleWith("wire w = `A40;"),
       "without end"},
      {"a.sv", "`include \"a.sv\"\n", "a.sv:1: files include each other"},
      {"a.sv", "module r; r u(); endmodule\n" + moduleWith("r u();"), "a.sv:1: r contains an instance of itself"},
      {"a.sv", "module m0; endmodule\n" + doubling("module m{0}; m{1} u(), v(); endmodule\n") + moduleWith("m40 u();"),
       "50 million gates"},
      {"a.sv",
       moduleWith(
           "reg [63:0] m [0:99999999]; reg [31:0] i; always @(posedge clk) m[i] <= ~m[i]; always @* assert (m[i]);"),
       "2^20 bits"},
      {"a.sv", "module top(input [60000:0] x, y); always @* assert (x * y); endmodule", "50 million gates"},
      {"a.sv", moduleWith(R"(reg m [0:3]; initial $readmemh("/dev/zero", m); always @* assert (m[0]);)"), "/dev/zero"},
      {"a.sv", moduleWith("assert property (@(posedge clk) a |-> ##1000000 a);"), "a.sv:2: the bound 1000000"},
      {"a.sv", moduleWith("assert property (@(posedge clk) a |-> ((a[*9000])[*9000])[*9000]);"), "too large"},
      {"a.sv", moduleWith("assert property (@(posedge clk) " + times(5000, "not ") + "a);"), "a.sv:2: "},
      {"a.aig", "aig 4000000000 1 1 1 3999999998\n", "a.aig:1: a number is past the limit"},
      {"a.aig", "aig 40000000 0 0 0 40000000\n", "too short for the header's counts"},
      {"a.btor2", "1 sort bitvec 4000000000\n", "a.btor2:1: expected a number from 1 to"},
      {"a.btor2", "1 sort bitvec 64\n2 sort array 1 1\n3 state 2\n", "a.btor2:2: the array is past the limit"},
      {"a.btor2", "1 sort bitvec 99999\n2 input 1\n3 input 1\n4 udiv 1 2 3\n", "50 million gates"},
      {"a.c", "int g[99999999]; int main(void) { return g[3]; }", "8,192 scalars"},
      {"a.c",
       "int g; void f0(void) { g++; }\n" + doubling("void f{0}(void) {{ f{1}(); f{1}(); }}\n") +
           "int main(void) { f40(); }",
       "a million steps"}};
  for (const auto& [file, text, cause] : cases) {
    if (file == "a.c" && !isFile(executableFolder() + "/cohort-clang")) continue;
    write(file, text);
    const ProcessResult result = run({"prlimit", "--data=3000000000", "--cpu=60"}, {"check", file, "--jobs", "1"});
    EXPECT_EQ(result.status, 2) << cause;
    // An old Yosys does not survive a module that contains itself.
    if (cause.ends_with("itself") && mentions(result.output, "Yosys ended with signal")) continue;
    EXPECT_TRUE(mentions(result.output, cause));
  }
}

}  // namespace
}  // namespace cohort
