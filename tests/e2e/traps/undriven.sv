// expect: FAIL
// top: top
// why: An undriven wire may be 1 (and deserves a warning).
module top(input clk);
  wire w;
  always @* p: assert (!w);
endmodule
