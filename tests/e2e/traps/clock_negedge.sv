// expect: FAIL
// top: top
// why: The counters differ for half of each period.
module top(input clk);
  reg [1:0] a = 0, b = 0;
  always @(posedge clk) a <= a + 1;
  always @(negedge clk) b <= b + 1;
  always @* p: assert (a == b);
endmodule
