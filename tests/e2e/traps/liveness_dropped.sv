// expect: FAIL
// top: top
// why: a may stay low for ever.
module top(input clk, a);
  always @(posedge clk) p: assert property (s_eventually a);
endmodule
