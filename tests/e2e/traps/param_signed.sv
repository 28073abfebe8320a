// expect: FAIL
// top: top
// set: N=2
// why: 2 is a signed integer, so N - 3 is negative; an unsigned override wraps and passes.
module top #(parameter N = 4) (input clk);
  always @* p: assert (N - 3 >= 0);
endmodule
