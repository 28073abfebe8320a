// expect: FAIL
// top: top
// why: At the first edge $past has no history and may be 1.
module top(input clk, a);
  always @* c: assume (!a);
  always @(posedge clk) p: assert (!$past(a));
endmodule
