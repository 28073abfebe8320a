// expect: FAIL
// top: top
// why: A closed latch keeps its old value while d moves.
module top(input clk, en, d);
  reg q;
  always @* if (en) q = d;
  always @* p: assert (q == d);
endmodule
