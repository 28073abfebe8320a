// expect: FAIL
// top: top
// why: The assertion exists only when FORMAL is defined; read_slang does not define it.
module top(input clk, a);
  `ifdef FORMAL
  always @* p: assert (a);
  `endif
endmodule
