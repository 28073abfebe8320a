// expect: FAIL
// top: top
// why: r may be 0 at step 0; an optimiser folds it to the constant 1.
module top(input clk);
  reg r;
  always @(posedge clk) r <= 1;
  always @* p: assert (r);
endmodule
