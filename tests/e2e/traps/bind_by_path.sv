// expect: FAIL
// top: top
// why: The checker is bound to one instance, by a path from the top.
module chk(input a);
  always @* p: assert(a);
endmodule
module s(input a);
endmodule
module top(input a);
  s u(a);
  always @* ok: assert(1);
endmodule
bind top.u chk c(a);
