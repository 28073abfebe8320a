// expect: ERROR
// top: top
// why: Refuse, unless the user asks for free outputs (then FAIL).
(* blackbox *) module box(input a, output y);
endmodule
module top(input clk, a);
  wire y;
  box u(.a(a), .y(y));
  always @* p: assert (!y);
endmodule
