// expect: FAIL
// top: top
// why: Words not yet written hold anything, although only 0 is ever written.
module top(input clk, input we, input [1:0] wa, ra);
  reg [1:0] m [0:3];
  always @(posedge clk) if (we) m[wa] <= 0;
  always @* p: assert (m[ra] == 0);
endmodule
