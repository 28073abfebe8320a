// expect: ERROR
// top: top
// why: With a high, w has no stable value. Refuse and name the loop.
module top(input clk, a);
  wire w;
  assign w = a & ~w;
  always @* p: assert (!w);
endmodule
