// expect: PASS
// top: top
// why: The gating cell's latch breaks the loop from b to its own clock.
module top(input clk);
  reg l=0;
  reg [1:0] b=0;
  always @* if(!clk) l=(b!=3);
  wire g=clk&l;
  always @(posedge g) b<=b+1;
  p: assert property(@(posedge clk) b==3 |=> b==3);
endmodule
