// expect: FAIL
// top: top
// why: m[4..7] is x; dropping the top address bit aliases it to m[0..3].
module top(input clk, input we, input [1:0] wa, d, input [2:0] ra);
  reg [1:0] m [0:3];
  always @(posedge clk) if (we) m[wa] <= d;
  always @* p: assert (m[ra] == m[ra[1:0]]);
endmodule
