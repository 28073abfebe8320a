// expect: ERROR
// top: top
// set: WIDHT=8
// why: No such parameter; checking the default instead passes.
module top #(parameter WIDTH = 4) (input clk);
  always @* p: assert (WIDTH < 8);
endmodule
