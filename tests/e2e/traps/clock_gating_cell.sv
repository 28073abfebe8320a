// expect: PASS
// top: top
// why: A gated clock counts like an enable.
module top(input clk, en);
  reg l=0;
  always @* if(!clk) l=en;
  wire g=clk&l;
  reg [1:0] a=0,b=0;
  always @(posedge clk) if (en) a<=a+1;
  always @(posedge g) b<=b+1;
  always @* p: assert(a==b);
endmodule
