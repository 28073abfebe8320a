// expect: FAIL
// top: top
// why: v[3] is outside the vector, hence x, which may be 1.
module top(input clk, input [1:0] i, input [2:0] v);
  always @* if (v == 0) p: assert (v[i] == 0);
endmodule
