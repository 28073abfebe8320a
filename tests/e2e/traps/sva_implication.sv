// expect: FAIL
// top: top
// why: b is free.
module top(input clk, rst, a, b);
  p: assert property (@(posedge clk) disable iff (rst) a |-> ##[1:3] b);
endmodule
