#include "sandbox.hpp"

namespace cohort {
namespace {

class Temporal : public Sandbox {
 protected:
  /// With each reader that this Yosys has.
  void expectVerdicts(const std::string& design, const Cells& expected, std::vector<std::string> arguments = {}) {
    arguments.insert(arguments.end(), {"--top", "top", "a.sv"});
    for (const char* extra : {"", " module unused; endmodule module other; endmodule bind unused other u();"}) {
      if (*extra && !hasSlang()) continue;
      write("a.sv", design + extra);
      const CheckResult result = check(arguments);
      EXPECT_EQ(result.verdicts, expected) << extra << result.output;
    }
  }
  std::string refusalOfBody(const std::string& body) {
    write("a.sv", "module top(input clk, clk2, a, b);\n" + body + "\nendmodule");
    const CheckResult result = check({"a.sv"});
    return result.status == 2 ? result.output : "";
  }
};

TEST_F(Temporal, BoundsFollowParametersAndLoopsNameTheirCopies) {
  expectVerdicts(R"(
    module top #(parameter N = 2) (input clk, a);
      reg [3:0] line = 0;
      always @(posedge clk) line <= {line[2:0], a};
      for (genvar i = 0; i < 2; i++) begin : g
        arrives: assert property (@(posedge clk) a |-> ##(N) line[i + 1]);
      end
      soon: assert property (@(posedge clk) a |-> ##[1:N] line[2]);
    endmodule)",
                 {{"N=2 g[0].arrives", "holds"},
                  {"N=2 g[1].arrives", "fails"},
                  {"N=2 soon", "fails"},
                  {"N=3 g[0].arrives", "fails"},
                  {"N=3 g[1].arrives", "holds"},
                  {"N=3 soon", "holds"}},
                 {"-P", "N=2,3"});
}

TEST_F(Temporal, DeclarationsDefaultsAndSampledValueFunctions) {
  expectVerdicts(R"(
    module top(input clk, rst, go, input [1:0] d);
      reg [1:0] n = 0, q = 0;
      always @(posedge clk) begin n <= rst ? 0 : n + (go || n != 0); q <= d; end
      clocking cb @(posedge clk); endclocking
      default clocking cb;
      default disable iff (rst);
      sequence run(x, int length = 2); x [*length]; endsequence
      property follows(first, second); first |=> second; endproperty : follows
      property low(bit x); x; endproperty
      busy: assert property (follows(go && n == 0, run(n != 0, .length(3))));
      too_long: assert property (follows(.second(run(n != 0, 4)), .first(go && n == 0))) else $error("late");
      own_disable: assert property (disable iff (0) n == 1 |=> n == 2);
      typed: assert property (n == 2 |-> not low(n));
      waits: assert property ($rose(n) && n == 1 |-> (n != 0) throughout (n == 3) [->1] ##1 1);
      holds_until: assert property (n == 1 |-> n != 0 until n == 3);
      edges: assert property (##1 $rose(d) == (d[0] && !q[0]) && $fell(d) == (!d[0] && q[0]));
      changes: assert property (##1 $stable(d) == (d == q) && $changed(d) != $stable(d));
      ones: assert property ($onehot(d) == ^d && $onehot0(d) == (d != 3) && $countones(d) <= 2);
      wraps: cover property (n == 1 ##[1:$] n == 0) $display("seen");
      skips: cover sequence (n == 1 ##1 n == 3);
      if (1) begin : inner
        default disable iff (n == 3);
        scoped: assert property (n != 3);
      end
      unscoped: assert property (n != 3);
    endmodule)",
                 {{"busy", "holds"},
                  {"too_long", "fails"},
                  {"own_disable", "fails"},
                  {"typed", "holds"},
                  {"waits", "fails"},
                  {"holds_until", "holds"},
                  {"edges", "holds"},
                  {"changes", "holds"},
                  {"ones", "holds"},
                  {"wraps", "covered"},
                  {"skips", "unreachable"},
                  {"inner.scoped", "holds"},
                  {"unscoped", "fails"}});
}

TEST_F(Temporal, PropertiesInAlwaysBlocksTakeTheirClockAndCondition) {
  expectVerdicts(R"(
    module top(input clk, rst_n, a, b);
      reg q = 0, r = 0;
      initial assume property (@(posedge clk) !b ##1 !b);
      always @(posedge clk) begin
        q <= a;
        if (a) taken: assert property (##1 q); else not_taken: assert property (##1 q);
      end
      if (1) always @(posedge clk or negedge rst_n)
        if (!rst_n) r <= 0; else begin r <= 1; out_of_reset: assert property (disable iff (!rst_n) ##1 r); end
      else assign never = 0;
      reg [1:0] age = 0;
      always @(posedge clk) age <= age + (age != 3);
      late: assert property (@(posedge clk) b |-> age >= 2);
    endmodule)",
                 {{"taken", "holds"}, {"not_taken", "fails"}, {"genblk1.out_of_reset", "holds"}, {"late", "holds"}});
}

TEST_F(Temporal, InitialBlocksCheckTheFirstStep) {
  expectVerdicts(R"(
    module top #(parameter N = 2) (input clk, rst);
      reg q, first = 1;
      always @(posedge clk) begin first <= 0; if (rst) q <= 0; end
      initial assume (rst);
      initial begin wide: assert (N > 2) else $fatal(1, "N"); end
      always @* if (!first) cleared: assert (!q);
    endmodule)",
                 {{"wide", "fails"}, {"cleared", "holds"}});
  write("a.sv",
        "module top; typedef int t[2]; localparam t K = '{1, 0}; initial for (int i = 0; i < 2; i++) p: assert (K[i]); "
        "endmodule");
  if (!hasSlang()) return;
  EXPECT_EQ(check({"a.sv"}).verdicts, (Cells{{"p", "holds"}, {"p#2", "fails"}}));
}

TEST_F(Temporal, SeveralClocksEdgesAndDividers) {
  expectVerdicts(R"(
    module top(input clk, other, rst, a);
      reg half = 0, q = 0, late = 0, r = 0;
      reg [1:0] fast = 0, slow = 0, far = 0;
      always @(posedge clk) begin half <= !half; fast <= fast + 1; q <= a; end
      always @(negedge half) slow <= slow + 1;
      always @(negedge clk) late <= q;
      always @(posedge other) far <= far + 1;
      always @(posedge clk or posedge rst) if (rst) r <= 0; else r <= 1;
      always @* divided: assert (slow[0] == fast[1]);
      sampled: assert property (@(posedge clk) a |=> q);
      caught_up: assert property (@(posedge clk) late == q);
      drifts: assert property (@(posedge other) far == fast);
      pulse: assert property (@(posedge clk) disable iff (rst) ##1 r);
      unguarded: assert property (@(posedge clk) !rst |=> r || rst);
      runs: assert property (@(posedge other) s_eventually far == 3);
    endmodule)",
                 {{"divided", "holds"},
                  {"sampled", "holds"},
                  {"caught_up", "holds"},
                  {"drifts", "fails"},
                  {"pulse", "holds"},
                  {"unguarded", "fails"},
                  {"runs", "holds"}});
}

constexpr const char* arbiter = R"(
    module top #(parameter FAIR = 1, W = 2) (input clk, ready, input [W-1:0] req, output [W-1:0] gnt);
      reg [W-1:0] turn = 1;
      assign gnt = !ready ? 0 : FAIR ? req & turn : req & -req;
      always @(posedge clk) if (ready) turn <= {turn[W-2:0], turn[W-1]};
    endmodule)";

TEST_F(Temporal, LtlWithFairnessImplicationsLassosAndReuse) {
  write("a.sv", arbiter);
  write("cohort.json", R"json({"model": {"sources": ["a.sv"]}, "parameters": {"FAIR": [0, 1], "W": [2, 3]},
      "assumptions": {"fair": {"ltl": "G F ready"}, "patient": {"sva": "req[1] && !gnt[1] |=> req[1]"}},
      "properties": {"ever": {"ltl": "GF req[1] -> F gnt[1]"}, "served": {"ltl": "G (req[1] -> F gnt[1])"},
                     "asked": {"ltl": "G (gnt[1] -> O req[1])"}, "prompt": {"sva": "req[1] |-> ##[0:3] gnt[1]"}},
      "covers": {"both": {"ltl": "F (gnt[0] && X gnt[1])"}}})json");
  CheckResult result = check();
  for (const auto& [cell, verdict] : result.verdicts) {
    const bool starves = cell.starts_with("FAIR=0") && (cell.ends_with("served") || cell.ends_with("ever"));
    EXPECT_EQ(verdict, cell.ends_with("both")                ? "covered"
                       : starves || cell.ends_with("prompt") ? "fails"
                                                             : "holds")
        << cell;
  }
  EXPECT_EQ(result.verdicts.size(), 20U) << result.output;
  EXPECT_EQ(result.origins["FAIR=1 W=2 ever"], "implied");
  EXPECT_TRUE(mentions(cohort({"trace", "served", "--variant", "FAIR=0,W=2"}).output, "repeat for ever"));
  EXPECT_EQ(cohort({"certificate", "served", "--variant", "FAIR=1,W=2", "-o", "proof.aag"}).status, 0);

  const CheckResult again = check({"--recheck", "--off", "duplicates"});
  EXPECT_EQ(again.verdicts, result.verdicts);
  EXPECT_EQ(again.origins.at("FAIR=0 W=2 served"), "replayed");
  EXPECT_NE(again.origins.at("FAIR=1 W=3 served"), "solved");
}

TEST_F(Temporal, VacuityNamesItsCause) {
  write("a.sv", R"(module top(input clk, a, b, c);
      always @* begin
        high: assume (a);
        harmless: assume (c);
        copies: assume (b == a);
        low: assume (!b);
        seen: cover (c);
      end
    endmodule)");
  for (int run = 0; run < 2; ++run) {
    const CheckResult result = check({"a.sv"});
    EXPECT_EQ(result.status, 1);
    for (const char* blamed : {"high (a.sv:3)", "copies (a.sv:5)", "low (a.sv:6)"})
      EXPECT_TRUE(mentions(result.output, blamed));
    EXPECT_FALSE(mentions(result.output, "harmless"));
    write("a.sv", read("a.sv") + "\n");
  }
  expectVerdicts(R"(module top(input clk, a);
      reg stuck = 0;
      always @(posedge clk) stuck <= stuck && a;
      assume property (@(posedge clk) s_eventually stuck);
      unfair: assert property (@(posedge clk) s_eventually a);
      dead: assert property (@(posedge clk) stuck |=> a);
      safe: assert property (@(posedge clk) a |=> !stuck);
    endmodule)",
                 {{"unfair", "vacuous"}, {"dead", "vacuous"}, {"safe", "holds"}});
  EXPECT_EQ(check({"a.sv", "--top", "top"}).status, 0);
}

TEST_F(Temporal, WhatCannotBeModelledIsRefusedByLine) {
  for (const char* body :
       {"assert property (@(posedge clk) a intersect b);", "assert property (@(posedge clk) a ##b b);",
        "assert property (@(posedge clk) a |=> misspelt);", "assert property (@(posedge clk) a |=> @(posedge clk2) b);",
        "property p; a and (1 |=> p); endproperty assert property (@(posedge clk) p);",
        "sequence s; int x; (a, x = 1) ##1 b; endsequence cover property (@(posedge clk) s);",
        "reg n; always @(posedge clk) assert (a) else n <= 1;",
        "always @(posedge clk) for (integer i = 0; i < 2; i++) assert property (a |=> b);",
        "reg p, q; always @(posedge clk) p <= a; always @(posedge clk2) q <= a; assert property (p |=> q);"})
    EXPECT_TRUE(mentions(refusalOfBody(body), "a.sv:2: ")) << body;
  write("a.sv", arbiter);
  for (const std::string formula : {"G reqq", "G (req) ; endmodule", "G (req", "req) ; assume property (0"}) {
    write("cohort.json",
          "{\"model\": {\"sources\": [\"a.sv\"]},\n\"properties\": {\"p\": {\"ltl\": \"" + formula + "\"}}}");
    EXPECT_TRUE(mentions(check().output, "cohort.json:2: ")) << formula;
  }
}

}  // namespace
}  // namespace cohort
