// expect: PASS
// top: top
// why: An asynchronous reset acts in the step it is raised.
module top(input clk, input rst, d);
  reg q = 0;
  always @(posedge clk or posedge rst) if (rst) q <= 0; else q <= d;
  always @* if (rst) p: assert (!q);
endmodule
