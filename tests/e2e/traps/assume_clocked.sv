// expect: PASS
// top: top
// why: A clocked assume binds the sampled step; lowering it one step late gives a false
// counterexample.
module top(input clk, a);
  always @(posedge clk) c: assume (a);
  always @* p: assert (a);
endmodule
