// expect: FAIL
// top: top
// set: MODE="fast"
// why: The string value must reach the design.
module top #(parameter MODE = "slow") (input clk);
  always @* p: assert (MODE != "fast");
endmodule
