// expect: FAIL
// top: top
// why: A concurrent assertion sees t as it was before the edge.
module top(input clk, a);
  reg t=0;
  always @(posedge clk) begin t = a;
  p: assert property (t == a); end
endmodule
