module watch(input clk, a, b);
  default clocking @(posedge clk); endclocking
  default disable iff (b);
  sequence twice(x, n = 2); x [*n]; endsequence
  property answered(x); twice(x) |=> s_eventually b; endproperty
  p: assert property (answered(a));
  c: cover property (@(posedge clk) $rose(a) ##[1:3] b);
endmodule
module top(input clk, a, b); assume property (top.a || b); endmodule
bind top watch w(.*);
