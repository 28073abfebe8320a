// expect: FAIL
// top: top
// set: K=64'h100000000
// why: The value is 2**32 and must not be cut to 32 bits.
module top #(parameter [63:0] K = 0) (input clk);
  always @* p: assert (K == 0);
endmodule
