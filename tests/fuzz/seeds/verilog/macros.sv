`timescale 1ns/1ps
`default_nettype none
`define CHECK(name, e = 1) name``_p: assert (e) else $error(`"e`"); \
  /* two */
package p; localparam A = 8'hff; endpackage
module child #(parameter int N = 1, type T = logic) (input wire [N-1:0] a); endmodule : child
module top #(parameter W = 2) (input wire clk, input wire [W-1:0] a);
  import p::*;
`ifdef D
  always @* begin `CHECK(fits, a < 4) end
`elsif E
  `include "b.svh"
`else
  `undef CHECK
`endif
  (* keep *) reg [1:0] m [0:1];
  initial $readmemh("a.sv", m);
  for (genvar i = 0; i < W; i++) begin : g child #(.N(1)) u(.a(a[i])); end
  always @(posedge clk) unique case (a) 0: cover ($past(a) == `__LINE__); default: assume (\a != 'x); endcase
endmodule
