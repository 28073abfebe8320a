// expect: ERROR
// top: top
// set: L=8
// why: A localparam cannot be overridden.
module top #(parameter W = 4, localparam L = 4) (input clk);
  always @* p: assert (L < 8);
endmodule
