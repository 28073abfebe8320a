// expect: PASS
// top: top
// why: The assumption makes the counter move.
module top(input clk, en);
  reg [2:0] n=0;
  always @(posedge clk) if (en) n<=n+1;
  assume property(@(posedge clk) s_eventually en);
  p: assert property(@(posedge clk) s_eventually n==7);
endmodule
