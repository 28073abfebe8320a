// expect: PASS
// top: top
// why: Reset is held in step 0, so q is 0 afterwards.
module top(input clk, rst);
  reg q;
  always @(posedge clk) if (rst) q <= 0;
  always @* if ($initstate) c: assume (rst);
  always @* if (!$initstate) p: assert (!q);
endmodule
