// expect: FAIL
// top: top
// why: p fails at n == 2 with every assumption so far true; lowering p one step late lets the
// assumption at n == 3 hide it.
module top(input clk);
  reg [1:0] n = 0;
  always @(posedge clk) n <= n + 1;
  always @(posedge clk) p: assert (n != 2);
  always @* c: assume (n != 3);
endmodule
