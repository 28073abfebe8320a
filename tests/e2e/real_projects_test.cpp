#include "sandbox.hpp"

namespace cohort {
namespace {

using RealProjects = Sandbox;

TEST_F(RealProjects, PackagesInterfacesEnumsBindAndHierarchicalReferences) {
  write("a.sv", R"(
    package kinds;
      typedef enum logic [1:0] {WRAP, SATURATE} mode_e;
      typedef struct packed { logic valid; logic [1:0] count; } state_t;
    endpackage
    interface link; logic up; modport sink(input up); endinterface
    module counter import kinds::*; #(parameter mode_e MODE = WRAP) (input clk, link.sink l);
      state_t s = '0;
      always_ff @(posedge clk) if (l.up && !(MODE == SATURATE && &s.count)) s <= '{1'b1, s.count + 2'd1};
    endmodule
    module watch(input clk, input kinds::state_t s);
      stays: assert property (@(posedge clk) s.valid |-> s.count != 0);
    endmodule
    bind counter watch w(.*);
    module top #(parameter kinds::mode_e MODE = kinds::WRAP) (input clk, input logic up = 0);
      link l();
      assign l.up = up;
      counter #(MODE) u(clk, l);
      full: cover property (@(posedge clk) u.s.count == 3);
    endmodule)");
  const CheckResult result = check({"a.sv", "-P", "MODE=WRAP,kinds::SATURATE,0"});
  if (!hasSlang()) {
    EXPECT_TRUE(mentions(result.output, "a.sv:14: bind needs a Yosys with read_slang"));
    return;
  }
  EXPECT_EQ(result.verdicts.size(), 6U) << result.output;
  for (const auto& [cell, verdict] : result.verdicts)
    EXPECT_EQ(verdict, cell.ends_with("full") ? "covered" : mentions(cell, "SATURATE") ? "holds" : "fails") << cell;
  EXPECT_EQ(result.verdicts.count("MODE=0 u.w.stays"), 1U);
  EXPECT_TRUE(mentions(check({"a.sv", "-P", "MODE=4"}).output, "4 does not fit"));
}

TEST_F(RealProjects, BlackBoxesAreFreedAndAddressesWrappedOnlyWhenAsked) {
  write("a.sv", R"(
    (* blackbox *) module rom(input [1:0] a, output reg [1:0] d = 0); endmodule
    module top(input clk, input [2:0] a);
      wire [1:0] d;
      rom u(a[1:0], d);
      reg [1:0] m [0:3];
      always @(posedge clk) m[a[1:0]] <= d;
      always @* begin any: cover (d == 3); wraps: assert (m[a] == m[a[1:0]]); end
    endmodule)");
  EXPECT_TRUE(mentions(check({"a.sv"}).output, "a.sv:2: rom is a black box"));
  write("cohort.json", R"({"model": {"sources": ["a.sv"], "free_outputs": ["rom"]}})");
  EXPECT_EQ(check().verdicts, (Cells{{"any", "covered"}, {"wraps", "fails"}}));
  EXPECT_EQ(check({"--wrap-addresses"}).verdicts, (Cells{{"any", "covered"}, {"wraps", "holds"}}));
}

constexpr const char* limited = R"(`include "limit.vh"
module top #(parameter W = 2) (input [W-1:0] a);
`ifdef FORMAL
  always @* begin below: assert (a < `LIMIT); zero: cover (a == 0); end
`endif
endmodule)";

TEST_F(RealProjects, FileListsNest) {
  makeFolders(folder + "/lists/my inc");
  write("a.sv", limited);
  write("lists/my inc/limit.vh", "`define LIMIT (`BASE + 1)\n");
  write("lists/inner.f", "// the design\r\n\"+incdir+my inc\"\r\n../a.sv\r\n");
  write("all.f", "-sv +define+BASE=3+OTHER /* and */ -F lists/inner.f # done\n");
  const CheckResult result = check({"all.f", "-P", "W=2,3"});
  EXPECT_EQ(result.verdicts.at("W=2 below"), "holds") << result.output;
  EXPECT_EQ(result.verdicts.at("W=3 below"), "fails");
  write("all.f", "a.sv\nmissing.sv\n");
  EXPECT_TRUE(mentions(check({"all.f"}).output, "all.f:2: 'missing.sv' does not exist"));
  write("all.f", "-f all.f");
  EXPECT_TRUE(mentions(check({"all.f"}).output, "without end"));
}

TEST_F(RealProjects, SymbiYosysTasksAreVariantsAndConvert) {
  write("a.sv", limited);
  const std::string sby = R"([tasks]
narrow prove
wide prove big
hunt big
wide hunt : default

[options]
prove:
mode prove
depth 4
--
hunt: mode cover
wide: expect fail

[engines]
smtbmc

[script]
read -formal -DLIMIT_VALUE=4 a.sv
big: chparam -set W 3 top
prep -top top

[file limit.vh]
`define LIMIT `LIMIT_VALUE

[files]
a.sv
)";
  write("x.sby", sby);
  const Cells expected{{"task=\"narrow\" below", "holds"},
                       {"task=\"narrow\" zero", "covered"},
                       {"task=\"wide\" below", "fails"},
                       {"task=\"wide\" zero", "covered"},
                       {"task=\"hunt\" zero", "covered"}};
  const CheckResult direct = check({"x.sby"});
  EXPECT_EQ(direct.verdicts, expected) << direct.output;
  EXPECT_EQ(direct.status, 0);
  EXPECT_TRUE(mentions(direct.output, "depth, [engines]"));

  write("x.sby", sby + "[script]\nchformal -assume -remove; shell\n");
  EXPECT_TRUE(
      mentions(check({"x.sby"}).output, "x.sby:29: the command 'chformal -assume -remove' cannot be carried over"));
  EXPECT_TRUE(mentions(cohort({"init", "x.sby"}).output, "x.sby:29: the command 'shell'"));
  const CheckResult converted = check();
  EXPECT_EQ(converted.verdicts, expected) << converted.output;
  EXPECT_EQ(converted.status, 0);
}

TEST_F(RealProjects, EmbeddedPythonRunsOnlyWhenAllowed) {
  write("a.sv", limited);
  write("limit.vh", "`define LIMIT 4\n");
  write("x.sby", R"([tasks]
w2
w3 big
[script]
read -formal a.sv
--pycode-begin--
open("ran", "w").close()
output("hierarchy -top top -chparam W %d" % (3 if "big" in tags else 2))
--pycode-end--
)");
  EXPECT_TRUE(mentions(check({"x.sby"}).output, "x.sby:6: this file has Python"));
  EXPECT_FALSE(isFile(folder + "/ran"));
  const CheckResult result = check({"x.sby", "--allow-python"});
  EXPECT_EQ(result.verdicts.at("task=\"w2\" below"), "holds") << result.output;
  EXPECT_EQ(result.verdicts.at("task=\"w3\" below"), "fails");
}

class TestBenches : public Sandbox {
 protected:
  /// What Icarus Verilog prints when it plays the bench for the one assertion. It takes no labels.
  std::string simulate(const std::string& design, const std::vector<std::string>& more = {}) {
    write("a.sv", design);
    std::vector<std::string> arguments{"trace", "assert_*", "a.sv", "--testbench", "bench.sv"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    shown = cohort(arguments).output;
    const ProcessResult compiled = runProcess(
        {findProgram("iverilog").value_or("iverilog"), "-g2012", "-s", "cohort_bench", "bench.sv", "a.sv"}, folder);
    EXPECT_EQ(compiled.status, 0) << shown << compiled.output;
    return runProcess({findProgram("vvp").value_or("vvp"), "a.out"}, folder).output;
  }
  std::string shown;
};

TEST_F(TestBenches, AShortQuietTraceFailsInIcarusAtItsStep) {
  const std::string output = simulate(R"(
    module leaf(input clk, output reg [3:0] seed); always @(posedge clk) seed <= seed; endmodule
    module top #(parameter GOAL = 1) (input clk, up, input [7:0] noise);
      reg [3:0] n = 0, m [0:1];
      wire [3:0] seed;
      (* anyseq *) wire luck;
      leaf u(clk, seed);
      always @(posedge clk) begin if (up && luck) n <= n + 1; if (noise == 77) m[noise[1]] <= 0; end
    `ifdef FORMAL
      always @(posedge clk) assert (!(n == GOAL && seed == 9 && m[1] == 5)) else $display("broken at %0t", $time);
    `endif
    endmodule)",
                                      {"-P", "GOAL=3"});
  EXPECT_TRUE(mentions(shown, "fails in step 3"));
  EXPECT_EQ(output, "broken at 40\n");
  EXPECT_FALSE(mentions(read("bench.sv"), "<=")) << "no input has to change";
}

TEST_F(TestBenches, SeveralClocksFailInIcarus) {
  EXPECT_TRUE(mentions(simulate(R"(
    module top(input left, right, input [1:0] d);
      reg [1:0] a = 0, b = 0, c = 0;
      always @(posedge left) a <= a + d;
      always @(negedge right) begin b <= a; c <= b; end
      always @(posedge left) assert (!(c == 3 && b == 1 && d == 2)) else $display("broken");
    endmodule)"),
                       "broken"));
}

}  // namespace
}  // namespace cohort
