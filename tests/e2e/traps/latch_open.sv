// expect: PASS
// top: top
// why: An open latch is transparent in the same step.
module top(input clk, en, d);
  reg q;
  always @* if (en) q = d;
  always @* if (en) p: assert (q == d);
endmodule
