// expect: FAIL
// top: top
// rows: 2
// why: The bound checker fails; ok keeps the property count above zero when bind is dropped.
module chk(input a);
  always @* p: assert (a);
endmodule
module top(input clk, a);
  reg r = 0;
  always @(posedge clk) r <= r & a;
  always @* ok: assert (!r);
endmodule
bind top chk u(.a(a));
