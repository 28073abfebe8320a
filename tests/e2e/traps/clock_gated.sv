// expect: FAIL
// top: top
// why: b stands still while en is low.
module top(input clk, en);
  wire g = clk & en;
  reg [1:0] a = 0, b = 0;
  always @(posedge clk) a <= a + 1;
  always @(posedge g) b <= b + 1;
  always @* p: assert (a == b);
endmodule
