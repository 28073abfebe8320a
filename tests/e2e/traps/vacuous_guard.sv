// expect: VACUOUS
// top: top
// why: True, though only because the guard is never reached.
module top(input clk, b);
  reg [1:0] n = 0;
  always @(posedge clk) n <= n + 2;
  always @* if (n == 1) p: assert (b);
endmodule
