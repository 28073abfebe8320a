// expect: VACUOUS
// top: top
// why: Every trace dies at step 3, before the bug at step 5.
module top(input clk);
  reg [2:0] n = 0;
  always @(posedge clk) n <= n + 1;
  always @* c: assume (n != 3);
  always @* p: assert (n != 5);
endmodule
