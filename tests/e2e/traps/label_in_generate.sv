// expect: FAIL
// top: top
// rows: 2
// why: g[1].p fails, g[0].p holds. read_verilog rejects a label repeated by a loop.
module top(input clk, input [1:0] a);
  for (genvar i = 0; i < 2; i = i + 1) begin : g
    always @* p: assert (i == 0 || a[i]);
  end
endmodule
