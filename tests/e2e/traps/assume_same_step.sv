// expect: PASS
// top: top
// why: The assumption also binds the step in which the assertion would fail.
module top(input clk, a);
  always @* c: assume (a);
  always @* p: assert (a);
endmodule
