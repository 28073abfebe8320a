// What the SVA and LTL parsers both produce. Boolean operands and bounds stay as the user's text, for whoever knows the
// language of the model to evaluate.
#pragma once
#include "core/base/error.hpp"
#include "core/temporal/tokens.hpp"

namespace cohort {

struct Formula {
  enum class Op : uint8_t {
    Operand,
    Not,
    And,
    Or,
    Implies,  // wherever the first, a sequence, ends a match, the second holds
    // Sequences
    Delay,  // a ##[low:high] b; with one part, ##[low:high] b
    Repeat,
    Goto,
    Throughout,
    // The future
    Strong,
    Weak,
    Next,
    Always,
    Eventually,
    Until,
    WeakUntil,
    Release,
    // The past
    Yesterday,
    WeakYesterday,
    Once,
    Historically,
    Since
  };
  static constexpr uint32_t unbounded = UINT32_MAX;

  Op op = Op::Operand;
  std::vector<Formula> parts;
  uint32_t operand = 0;  // among the claim's operands
  uint32_t low = 0;      // among its bounds
  uint32_t high = 0;     // likewise, or `unbounded`

  /// Whether it is true or false in a step, whatever comes later.
  [[nodiscard]] bool isCondition() const;
  [[nodiscard]] bool isSequence() const;
};

/// A temporal property as it was written.
struct Claim {
  static constexpr size_t maxTokens = 100'000;
  static constexpr size_t maxNesting = 400;

  Formula formula;
  std::vector<Tokens> operands;  // distinct expressions
  std::vector<Tokens> bounds;    // constant expressions
  Tokens clock;                  // such as `posedge clk`; empty if it has none
  Tokens disable;
  bool startsOnce = false;  // LTL speaks of the first step; SVA starts an attempt in each

  Formula addOperand(TokenSpan expression);
  uint32_t addBound(TokenSpan expression);
};

Formula makeFormula(Formula::Op op, Formula only);
Formula makeFormula(Formula::Op op, Formula left, Formula right);

}  // namespace cohort
