// expect: FAIL
// top: top
// why: An anyconst value may be non-zero.
module top(input clk);
  (* anyconst *) reg [1:0] k;
  always @* p: assert (k == 0);
endmodule
