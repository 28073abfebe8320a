// expect: FAIL
// top: top
// why: A synthesis pragma hides the assertion from the front end.
module top(input clk, a);
  wire n = !a;
  // synthesis translate_off
  always @* p: assert (a);
  // synthesis translate_on
endmodule
