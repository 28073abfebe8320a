#include "core/program/terms.hpp"

#include <algorithm>
#include <unordered_set>

namespace cohort::cfa {
namespace {

bool commutes(Op op) {
  return op == Op::And || op == Op::Or || op == Op::Xor || op == Op::Add || op == Op::Multiply || op == Op::Equal;
}

bool overflows(Op op, Scalar type, int64_t a, int64_t b) {
  int64_t exact = 0;
  const bool beyond64 = op == Op::AddOverflows        ? __builtin_add_overflow(a, b, &exact)
                        : op == Op::SubtractOverflows ? __builtin_sub_overflow(a, b, &exact)
                                                      : __builtin_mul_overflow(a, b, &exact);
  return beyond64 || type.wrap(exact) != static_cast<uint64_t>(exact);
}

bool holdsAllOf(Scalar wide, Scalar narrow) {
  return wide == narrow || (wide.width > narrow.width && (wide.isSigned || !narrow.isSigned));
}

}  // namespace

uint64_t apply(Op op, Scalar type, uint64_t a, uint64_t b) {
  const auto x = static_cast<int64_t>(a);
  const auto y = static_cast<int64_t>(b);
  const bool negative = type.isSigned && x < 0;
  switch (op) {
    case Op::And: return a & b;
    case Op::Or: return a | b;
    case Op::Xor: return a ^ b;
    case Op::Add: return type.wrap(a + b);
    case Op::Subtract: return type.wrap(a - b);
    case Op::Multiply: return type.wrap(a * b);
    case Op::Divide: return type.wrap(!b ? (negative ? 1 : ~0ULL) : !type.isSigned ? a / b : y == -1 ? -a : x / y);
    case Op::Remainder: return !b ? a : !type.isSigned ? a % b : y == -1 ? 0 : x % y;
    case Op::ShiftLeft: return b >= type.width ? 0 : type.wrap(a << b);
    case Op::ShiftRight: return b >= type.width ? (negative ? ~0ULL : 0) : type.isSigned ? x >> b : a >> b;
    case Op::Equal: return a == b;
    case Op::Less: return type.isSigned ? x < y : a < b;
    default: return overflows(op, type, x, y);
  }
}

size_t Terms::NodeHash::operator()(const TermNode& node) const {
  const uint64_t kind = static_cast<uint64_t>(node.op) << 8 | node.type.width << 1 | node.type.isSigned;
  return mix(mix(kind << 32 | node.operands[0], uint64_t{node.operands[1]} << 32 | node.operands[2]), node.value);
}

Terms::Terms() {
  constant(0, boolType);
  constant(1, boolType);
}

Term Terms::intern(const TermNode& node) {
  const auto [entry, isNew] = known_.try_emplace(node, static_cast<Term>(nodes_.size()));
  if (isNew) nodes_.push_back(node);
  return entry->second;
}

Term Terms::convert(Term term, Scalar type) {
  const TermNode node = nodes_[term];
  if (node.type == type) return term;
  if (node.op == Op::Constant) return constant(node.value, type);
  if (node.op == Op::Convert && (node.type.width >= type.width || holdsAllOf(node.type, typeOf(node.operands[0]))))
    return convert(node.operands[0], type);
  return intern({Op::Convert, type, {term}});
}

Term Terms::invert(Term term) {
  const TermNode node = nodes_[term];
  if (node.op == Op::Constant) return constant(~node.value, node.type);
  return node.op == Op::Not ? node.operands[0] : intern({Op::Not, node.type, {term}});
}

/// Returns `none` if no rule applies. A constant operand of a commuting operator is `b`.
Term Terms::simplified(Op op, Term a, Term b) {
  const TermNode left = nodes_[a];
  if (a == b && (op == Op::And || op == Op::Or)) return a;
  if (a == b && (op == Op::Equal || op == Op::Less)) return op == Op::Equal ? trueTerm : falseTerm;
  if (!isConstant(b)) return none;
  const uint64_t value = nodes_[b].value;
  const bool allOnes = value == left.type.wrap(~0ULL);
  const bool addsConstant = left.op == Op::Add && isConstant(left.operands[1]);
  switch (op) {
    case Op::And: return !value ? b : allOnes ? a : none;
    case Op::Or: return !value ? a : allOnes ? b : none;
    case Op::Add:
      return !value ? a : addsConstant ? binary(op, left.operands[0], binary(op, left.operands[1], b)) : none;
    case Op::Subtract: return binary(Op::Add, a, constant(-value, left.type));
    case Op::Xor:
    case Op::ShiftLeft:
    case Op::ShiftRight: return !value ? a : none;
    case Op::Multiply: return !value ? b : value == 1 ? a : none;
    case Op::Less: return !value && !left.type.isSigned ? falseTerm : none;
    case Op::Equal:
      if (left.type == boolType) return value ? a : invert(a);
      if (addsConstant) return equals(left.operands[0], value - nodes_[left.operands[1]].value);
      if (left.op != Op::Convert || !holdsAllOf(left.type, typeOf(left.operands[0]))) return none;
      return typeOf(left.operands[0]).wrap(value) == value ? equals(left.operands[0], value) : falseTerm;
    default: return none;
  }
}

Term Terms::binary(Op op, Term a, Term b) {
  const Scalar type = typeOf(a);
  if (op != Op::ShiftLeft && op != Op::ShiftRight) b = convert(b, type);
  const Scalar result = op >= Op::Equal ? boolType : type;
  if (isConstant(a) && isConstant(b)) return constant(apply(op, type, nodes_[a].value, nodes_[b].value), result);
  if (commutes(op) && isConstant(a)) std::swap(a, b);
  if (const Term simple = simplified(op, a, b); simple != none) return simple;
  if (op > Op::Less) {
    // Promoted operands are mostly too narrow to overflow.
    const auto bitsOf = [&](Term term) -> unsigned {
      const TermNode& node = nodes_[term];
      if (node.op == Op::Constant) return 64 - __builtin_clrsbll(static_cast<int64_t>(node.value));
      const Scalar from = node.op == Op::Convert ? typeOf(node.operands[0]) : type;
      return from.width + !from.isSigned;
    };
    if ((op == Op::MultiplyOverflows ? bitsOf(a) + bitsOf(b) : std::max(bitsOf(a), bitsOf(b)) + 1) <= type.width)
      return falseTerm;
  }
  return intern({op, result, {a, b}});
}

Term Terms::choose(Term condition, Term whenTrue, Term whenFalse) {
  whenFalse = convert(whenFalse, typeOf(whenTrue));
  if (condition == trueTerm || whenTrue == whenFalse) return whenTrue;
  if (condition == falseTerm) return whenFalse;
  return intern({Op::Choose, typeOf(whenTrue), {condition, whenTrue, whenFalse}});
}

Term Terms::make(const TermNode& node) {
  const auto [a, b, c] = node.operands;
  switch (node.op) {
    case Op::Constant: return constant(node.value, node.type);
    case Op::Variable: return intern(node);
    case Op::Convert: return convert(a, node.type);
    case Op::Not: return invert(a);
    case Op::Choose: return choose(a, b, c);
    default: return binary(node.op, a, b);
  }
}

Term Terms::substitute(Term term, const std::function<Term(VariableId)>& replacement) {
  ++substitutions_;
  images_.resize(nodes_.size());
  return substituted(term, replacement);
}

Term Terms::substituted(Term term, const std::function<Term(VariableId)>& replacement) {
  TermNode node = nodes_[term];
  if (node.op == Op::Constant) return term;
  if (node.op == Op::Variable) {
    const Term image = replacement(static_cast<VariableId>(node.value));
    return image == none ? term : image;
  }
  if (images_[term].first == substitutions_) return images_[term].second;
  for (size_t i = 0; i < node.used().size(); ++i) node.operands[i] = substituted(node.operands[i], replacement);
  const Term image = node == nodes_[term] ? term : make(node);
  images_[term] = {substitutions_, image};
  return image;
}

std::vector<VariableId> Terms::variablesOf(Term term) const {
  std::vector<VariableId> variables;
  std::unordered_set<Term> seen;
  for (std::vector<Term> pending{term}; !pending.empty();) {
    const TermNode& node = nodes_[pending.back()];
    pending.pop_back();
    if (node.op == Op::Variable) variables.push_back(static_cast<VariableId>(node.value));
    for (const Term operand : node.used())
      if (!isConstant(operand) && seen.insert(operand).second) pending.push_back(operand);
  }
  return variables;
}

uint64_t Terms::evaluate(Term term, std::span<const uint64_t> values) const {
  const TermNode& node = nodes_[term];
  const auto [a, b, c] = node.operands;
  switch (node.op) {
    case Op::Constant: return node.value;
    case Op::Variable: return values[node.value];
    case Op::Convert: return node.type.wrap(evaluate(a, values));
    case Op::Not: return node.type.wrap(~evaluate(a, values));
    case Op::Choose: return evaluate(evaluate(a, values) ? b : c, values);
    default: return apply(node.op, typeOf(a), evaluate(a, values), evaluate(b, values));
  }
}

}  // namespace cohort::cfa
