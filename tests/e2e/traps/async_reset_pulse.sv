// expect: FAIL|PASS
// top: top
// why: A reset pulse between two edges clears q unseen. PASS is right only if the report says
// resets are taken as synchronous to clk.
module top(input clk, input rst);
  reg q = 1, seen = 0;
  always @(posedge clk or posedge rst) if (rst) q <= 0; else q <= q;
  always @(posedge clk) if (rst) seen <= 1;
  always @* p: assert (q || seen || rst);
endmodule
