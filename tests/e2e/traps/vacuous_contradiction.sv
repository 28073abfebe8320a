// expect: VACUOUS
// top: top
// why: No trace meets the assumptions; a plain PASS misleads.
module top(input clk, a, b);
  always @* c1: assume (a);
  always @* c2: assume (!a);
  always @* p: assert (b);
endmodule
