// expect: FAIL
// top: top
// why: The clocks are unrelated, so the counters drift.
module top(input clk, clk2);
  reg [1:0] a = 0, b = 0;
  always @(posedge clk) a <= a + 1;
  always @(posedge clk2) b <= b + 1;
  always @* p: assert (a == b);
endmodule
