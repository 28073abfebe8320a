// A small FIFO with a bug that only some variants have: its pointers wrap by overflowing,
// which is right only when DEPTH is a power of two, unless SAFE_WRAP is set.
module fifo #(
    parameter DEPTH     = 4,
    parameter WIDTH     = 2,
    parameter SAFE_WRAP = 0
) (
    input              clk,
    input              push, pop,
    input  [WIDTH-1:0] data_in,
    output [WIDTH-1:0] data_out,
    output             full, empty,
    input              watch  // for the specification only: follow this word
);
  localparam BITS = $clog2(DEPTH);

  reg [WIDTH-1:0] slots[0:DEPTH-1];
  reg [BITS-1:0]  head = 0, tail = 0;
  reg [BITS:0]    count = 0;

  assign full     = count == DEPTH;
  assign empty    = count == 0;
  assign data_out = slots[head];

  wire writes = push && !full;
  wire reads  = pop && !empty;

  always @(posedge clk) begin
    if (writes) slots[tail] <= data_in;
    if (writes) tail <= SAFE_WRAP && tail == DEPTH - 1 ? 0 : tail + 1'b1;
    if (reads)  head <= SAFE_WRAP && head == DEPTH - 1 ? 0 : head + 1'b1;
    count <= count + writes - reads;
  end

`ifdef FORMAL
  // Any one word is followed through the queue, and must come out as it went in.
  reg             following = 0;
  reg [BITS:0]    ahead = 0;
  reg [WIDTH-1:0] word = 0;

  always @(posedge clk)
    if (!following && watch && writes) begin
      following <= 1;
      ahead     <= count - reads;
      word      <= data_in;
    end else if (following && reads) begin
      following <= ahead != 0;
      ahead     <= ahead - 1'b1;
    end

  always @* begin
    no_overflow: assert (count <= DEPTH);
    if (empty) pointers_meet: assert (head == tail);
    if (following && ahead == 0) data_intact: assert (data_out == word);
    fills_up: cover (full);
  end
`endif
endmodule
