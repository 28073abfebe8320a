// expect: FAIL
// top: top
// why: Simulation takes the first arm for s == 3 (y = 1); the pragma lets Yosys OR both arms (y =
// 3).
module top(input clk, input [1:0] s);
  reg [1:0] y;
  always @* begin
    y = 0;
    (* parallel_case *) casez (s) 2'b?1: y = 1; 2'b1?: y = 2; endcase
  end
  always @* if (s == 3) p: assert (y == 3);
endmodule
