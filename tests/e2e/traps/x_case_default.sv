// expect: FAIL
// top: top
// why: The default arm gives x, which may be 1.
module top(input clk, input [1:0] s);
  reg y;
  always @* case (s) 0: y = 0; 1: y = 0; default: y = 1'bx; endcase
  always @* p: assert (!y);
endmodule
