// expect: ERROR
// top: top
// set: OPT=2
// why: 2 does not fit one bit: the language cuts it to 0, so the sweep repeats variant 0. Refuse
// or warn.
module top #(parameter [0:0] OPT = 0) (input clk);
  always @* p: assert (OPT == 0);
endmodule
