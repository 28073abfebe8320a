// expect: FAIL
// top: top
// why: Two $anyseq calls are independent.
module top(input clk);
  wire a = $anyseq, b = $anyseq;
  always @* p: assert (a == b);
endmodule
