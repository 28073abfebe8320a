// expect: FAIL
// top: top
// why: m[3] is outside a three-word memory, hence x.
module top(input clk, input we, input [1:0] wa, ra);
  reg [1:0] m [0:2];
  initial begin m[0] = 0; m[1] = 0; m[2] = 0; end
  always @(posedge clk) if (we) m[wa] <= 0;
  always @* p: assert (m[ra] == 0);
endmodule
