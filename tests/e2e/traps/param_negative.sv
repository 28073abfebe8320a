// expect: FAIL
// top: top
// set: N=-1
// why: N is -1.
module top #(parameter N = 4) (input clk);
  always @* p: assert (N >= 0);
endmodule
