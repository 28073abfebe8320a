// expect: ERROR
// top: top
// why: The checker module is not among the sources.
module top(input clk, a);
  absent u(.a(a));
  reg r = 0;
  always @(posedge clk) r <= r & a;
  always @* p: assert (!r);
endmodule
