// expect: FAIL
// top: top
// why: a / 0 is x, not all ones.
module top(input clk, input [3:0] a, b);
  wire [3:0] q = a / b;
  always @* if (b == 0) p: assert (q == 4'hf);
endmodule
