// expect: PASS
// top: top
// why: default disable iff switches p off whenever a is low.
module top(input clk, a);
  default disable iff (!a);
  p: assert property (@(posedge clk) a);
endmodule
