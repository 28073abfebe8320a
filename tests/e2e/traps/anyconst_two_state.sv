// expect: FAIL
// top: top
// why: The attributes make these free, although their types start at 0.
module top(input clk);
  (* anyconst *) bit [3:0] k;
  (* anyseq *) int j;
  always_comb p: assert(k!=5 || j!=7);
endmodule
