// A serial link: a transmitter, a wire that may flip one bit per frame, and an oversampling receiver.
//
//   frame: start bit (0), BITS data bits, a parity bit if PARITY, STOP stop bits (1)
module serial_link #(
    parameter BITS       = 4,
    parameter OVERSAMPLE = 4,  // clock cycles per bit
    parameter PARITY     = 0,  // 0 none, 1 even, 2 odd
    parameter STOP       = 1,
    parameter SYNC       = 0,  // synchroniser stages before the receiver
    parameter SAMPLE_AT  = 1,  // the cycle of each bit in which the receiver samples
    parameter NOISE      = 0   // the wire may invert one data bit of a frame
) (
    input            clk,
    input            send,
    input [BITS-1:0] data,
    input            glitch
);
  localparam FRAME = 1 + BITS + (PARITY != 0) + STOP;

  wire            busy, line, starts_bit, in_data;
  wire            valid, bad_parity, bad_frame;
  wire [BITS-1:0] received;

  transmitter #(.BITS(BITS), .OVERSAMPLE(OVERSAMPLE), .PARITY(PARITY), .FRAME(FRAME)) tx (
      .clk(clk), .send(send), .data(data), .busy(busy), .line(line), .starts_bit(starts_bit), .in_data(in_data));

  reg  flipping = 0, damaged = 0;
  wire flips = starts_bit ? NOISE && in_data && glitch && !damaged : flipping;
  always @(posedge clk) begin
    flipping <= flips;
    damaged  <= busy && (damaged || flips);
  end

  reg  [1:0] stages = 2'b11;
  wire [2:0] delayed = {stages, line ^ flips};
  always @(posedge clk) stages <= delayed[1:0];

  receiver #(.BITS(BITS), .OVERSAMPLE(OVERSAMPLE), .PARITY(PARITY), .SAMPLE_AT(SAMPLE_AT)) rx (
      .clk(clk), .line(delayed[SYNC]), .valid(valid), .data(received), .bad_parity(bad_parity), .bad_frame(bad_frame));

  reg [BITS-1:0] sent = 0;
  reg            owed = 0;
  always @(posedge clk) begin
    if (send && !busy) sent <= data;
    owed <= send && !busy || owed && !valid;
  end

  always @* begin
    if (valid) not_invented: assert (owed);
    if (valid) well_framed: assert (!bad_frame);
    if (valid && !bad_parity) intact: assert (received == sent);
    if (valid && !NOISE) no_false_alarm: assert (!bad_parity);
    if (!busy) delivered_in_time: assert (!owed || valid);
    if (!busy) idles_high: assert (line);
    all_ones: cover (valid && &received);
    detected: cover (valid && bad_parity);
  end
endmodule

module transmitter #(
    parameter BITS = 4, OVERSAMPLE = 4, PARITY = 0, FRAME = 6
) (
    input            clk, send,
    input [BITS-1:0] data,
    output           busy, line, starts_bit, in_data
);
  reg [BITS+1:0] shift = ~0;
  reg [3:0]      left = 0;
  reg [2:0]      phase = 0;

  assign busy       = left != 0;
  assign line       = shift[0];
  assign starts_bit = phase == 0;
  assign in_data    = left < FRAME && left >= FRAME - BITS;

  always @(posedge clk)
    if (!busy) begin
      if (send) shift <= {PARITY == 0 || (^data ^ (PARITY == 2)), data, 1'b0};
      if (send) left <= FRAME;
    end else if (phase == OVERSAMPLE - 1) begin
      phase <= 0;
      shift <= {1'b1, shift[BITS+1:1]};
      left  <= left - 1'b1;
    end else begin
      phase <= phase + 1'b1;
    end
endmodule

module receiver #(
    parameter BITS = 4, OVERSAMPLE = 4, PARITY = 0, SAMPLE_AT = 1
) (
    input                 clk, line,
    output reg            valid = 0,
    output reg [BITS-1:0] data = 0,
    output reg            bad_parity = 0,
    output reg            bad_frame = 0
);
  localparam STOP_BIT = 1 + BITS + (PARITY != 0);

  reg       active = 0;
  reg [3:0] index = 0;
  reg [2:0] phase = 0;

  always @(posedge clk) begin
    valid <= 0;
    if (!active) begin
      active <= !line;
      index  <= 0;
      phase  <= 1;
    end else begin
      phase <= phase == OVERSAMPLE - 1 ? 0 : phase + 1'b1;
      if (phase == OVERSAMPLE - 1) index <= index + 1'b1;
      if (phase == SAMPLE_AT) begin
        if (index >= 1 && index <= BITS) data <= {line, data[BITS-1:1]};
        if (PARITY != 0 && index == BITS + 1) bad_parity <= line != (^data ^ (PARITY == 2));
        if (index == STOP_BIT) {active, valid, bad_frame} <= {2'b01, !line};
      end
    end
  end
endmodule
