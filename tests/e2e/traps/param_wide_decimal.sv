// expect: FAIL|ERROR
// top: top
// set: K=4294967296
// why: The value is 2**32 in plain decimal; refusing is also right.
module top #(parameter [63:0] K = 0) (input clk);
  always @* p: assert (K == 0);
endmodule
