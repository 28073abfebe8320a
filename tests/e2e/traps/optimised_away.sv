// expect: PASS
// top: top
// rows: 3
// why: All three hold, and all three must be listed: one is constant, two are identical.
module top(input clk, a);
  reg r = 0;
  always @(posedge clk) r <= r & a;
  always @* p_const: assert (1'b1);
  always @* p_one: assert (!r);
  always @* p_two: assert (!r);
endmodule
