autoidx 9
attribute \top 1
module $paramod\top\W=s32'10
  parameter \W 2
  parameter \S "a\"b"
  attribute \init 2'0x
  wire width 2 offset 1 upto signed output 2 \q
  wire width 2 input 1 \a
  memory width 2 size 4 offset 1 \m
  attribute \src "design.sv:3.1-3.9"
  cell $add $add$1
    parameter signed \A_WIDTH 2
    connect \A { \a [0] 1'1 }
    connect \B \a [1:0]
    connect \Y \q
  end
  connect \q [0] 1'z
end
