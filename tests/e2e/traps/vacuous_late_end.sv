// expect: VACUOUS
// top: top
// why: Every run ends at step 4000.
module top(input clk);
  reg [12:0] n=0;
  always @(posedge clk) n<=n+1;
  always @* assume(n!=4000);
  always @* p: assert(n!=5000);
endmodule
