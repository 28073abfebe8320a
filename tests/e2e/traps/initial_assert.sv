// expect: FAIL
// top: top
// why: A parameter guard in an initial block is false here.
module top(input clk);
  localparam N = 0;
  initial p: assert (N > 0);
endmodule
