// expect: FAIL
// top: top
// why: The assertion exists only when SYNTHESIS is undefined; read_slang defines it by default.
module top(input clk, a);
  `ifndef SYNTHESIS
  always @* p: assert (a);
  `endif
endmodule
