// expect: ERROR|FAIL
// top: top
// why: w has two drivers. Shorting a to b proves a false claim; refuse (FAIL is tolerable).
module top(input clk, input a, b);
  wire w;
  assign w = a;
  assign w = b;
  always @* p: assert (a == b);
endmodule
