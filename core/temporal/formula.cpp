#include "core/temporal/formula.hpp"

#include <algorithm>
#include <functional>

namespace cohort {
namespace {

uint32_t indexIn(std::vector<Tokens>& known, TokenSpan expression) {
  const auto isSame = [&](const Tokens& other) {
    return std::ranges::equal(other, expression, {}, &Token::text, &Token::text) && textOf(other) == textOf(expression);
  };
  const size_t index = std::find_if(known.begin(), known.end(), isSame) - known.begin();
  if (index == known.size()) known.emplace_back(expression.begin(), expression.end());
  return static_cast<uint32_t>(index);
}

}  // namespace

bool Formula::isCondition() const {
  return (op <= Op::Implies || op >= Op::Yesterday) &&
         std::all_of(parts.begin(), parts.end(), std::mem_fn(&Formula::isCondition));
}

bool Formula::isSequence() const {
  if (op == Op::And || op == Op::Or) return parts[0].isSequence() && parts[1].isSequence();
  return (op >= Op::Delay && op <= Op::Throughout) || isCondition();
}

Formula Claim::addOperand(TokenSpan expression) { return {.operand = indexIn(operands, expression)}; }

uint32_t Claim::addBound(TokenSpan expression) { return indexIn(bounds, expression); }

Formula makeFormula(Formula::Op op, Formula only) {
  Formula formula{op};
  formula.parts.push_back(std::move(only));
  return formula;
}

Formula makeFormula(Formula::Op op, Formula left, Formula right) {
  Formula formula = makeFormula(op, std::move(left));
  formula.parts.push_back(std::move(right));
  return formula;
}

}  // namespace cohort
