#include "core/program/blasting.hpp"

#include "core/circuit/words.hpp"

namespace cohort::cfa {
namespace {

Lit productOverflows(Aig& aig, const Word& a, const Word& b) {
  // Two significant bits whose places add up to the width make too large a product. Without such a pair, the product
  // fits one more bit, which saves a multiplier of twice the width.
  const size_t width = a.size();
  Lit aReaches = falseLit;
  Lit tooLarge = falseLit;
  for (size_t i = 1; i + 1 < width; ++i) {
    aReaches = aig.makeOr(aReaches, aig.makeXor(a[width - 1 - i], a.back()));
    tooLarge = aig.makeOr(tooLarge, aig.makeAnd(aReaches, aig.makeXor(b[i], b.back())));
  }
  const Word product = multiply(aig, resized(a, width + 1, true), resized(b, width + 1, true));
  return aig.makeOr(tooLarge, aig.makeXor(product[width], product[width - 1]));
}

}  // namespace

const Word& Blaster::word(Term term) {
  if (const auto found = known_.find(term); found != known_.end()) return found->second;
  return known_.emplace(term, compute(terms_[term])).first->second;
}

Word Blaster::compute(const TermNode& node) {
  if (node.op == Op::Constant) return constantWord(node.value, node.type.width);
  if (node.op == Op::Variable) return wordOf_(static_cast<VariableId>(node.value));
  const Word& a = word(node.operands[0]);
  const bool isSigned = terms_.typeOf(node.operands[0]).isSigned;
  if (node.op == Op::Convert) return resized(a, node.type.width, isSigned);
  if (node.op == Op::Not) return negated(a);
  const Word& b = word(node.operands[1]);
  switch (node.op) {
    case Op::And: return bitwise(aig_, &Aig::makeAnd, a, b);
    case Op::Or: return bitwise(aig_, &Aig::makeOr, a, b);
    case Op::Xor: return bitwise(aig_, &Aig::makeXor, a, b);
    case Op::Add: return add(aig_, a, b);
    case Op::Subtract: return subtract(aig_, a, b);
    case Op::Multiply: return multiply(aig_, a, b);
    case Op::Divide: return divide(aig_, a, b, isSigned).quotient;
    case Op::Remainder: return divide(aig_, a, b, isSigned).remainder;
    case Op::ShiftLeft: return shiftLeft(aig_, a, b);
    case Op::ShiftRight: return shiftRight(aig_, a, b, isSigned ? a.back() : falseLit);
    case Op::Equal: return {equalWords(aig_, a, b)};
    case Op::Less: return {lessThan(aig_, a, b, isSigned)};
    case Op::AddOverflows:
    case Op::SubtractOverflows: {
      const bool adds = node.op == Op::AddOverflows;
      const Lit sign = (adds ? add(aig_, a, b) : subtract(aig_, a, b)).back();
      return {aig_.makeAnd(aig_.makeXor(a.back(), b.back()) ^ adds, aig_.makeXor(a.back(), sign))};
    }
    case Op::MultiplyOverflows: return {productOverflows(aig_, a, b)};
    default: return muxWords(aig_, a[0], b, word(node.operands[2]));
  }
}

}  // namespace cohort::cfa
