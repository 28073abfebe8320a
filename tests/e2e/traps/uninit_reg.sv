// expect: FAIL
// top: top
// why: r has no initial value, so it may start at 1.
module top(input clk);
  reg r;
  always @(posedge clk) r <= r;
  always @* p: assert (r == 0);
endmodule
