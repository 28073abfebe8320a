// expect: PASS|ERROR
// top: top
// why: u.r is always 0. read_verilog makes u.r a new undriven wire; refusing is also right.
module sub(input clk);
  reg r = 0;
  always @(posedge clk) r <= r;
endmodule
module top(input clk);
  sub u(clk);
  always @* p: assert (u.r == 0);
endmodule
