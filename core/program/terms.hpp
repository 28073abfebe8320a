// Side-effect-free expressions over a program's variables, shared by structure and folded as they are made.
#pragma once
#include <array>
#include <functional>
#include <optional>
#include <span>
#include <unordered_map>

#include "core/program/syntax.hpp"

namespace cohort::cfa {

/// An integer type of 1 to 64 bits. Its values are kept in 64 bits, extended by sign or by zeros.
struct Scalar {
  uint8_t width = 32;
  bool isSigned = true;

  [[nodiscard]] constexpr uint64_t wrap(uint64_t value) const {
    const int spare = 64 - width;
    return isSigned ? static_cast<uint64_t>(static_cast<int64_t>(value << spare) >> spare) : value << spare >> spare;
  }
  [[nodiscard]] std::string shown(uint64_t value) const {
    return isSigned ? std::to_string(static_cast<int64_t>(value)) : std::to_string(value);
  }
  bool operator==(const Scalar&) const = default;
};

inline constexpr Scalar boolType{1, false};
inline constexpr Scalar intType{32, true};
inline constexpr Scalar wideType{64, true};

using Term = uint32_t;
using VariableId = uint32_t;
inline constexpr Term falseTerm = 0;
inline constexpr Term trueTerm = 1;

/// Every operator is total: arithmetic wraps, and division by zero and long shifts give what SMT-LIB defines.
/// Signedness is that of the first operand. Not, And and Or are bitwise, and so logical on `boolType`.
enum class Op : uint8_t {
  Constant,
  Variable,
  Convert,  // truncates or extends
  Not,
  And,
  Or,
  Xor,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  ShiftLeft,
  ShiftRight,
  Equal,  // from here on, binary operators give `boolType`
  Less,
  AddOverflows,
  SubtractOverflows,
  MultiplyOverflows,
  Choose  // a ? b : c
};

struct TermNode {
  Op op = Op::Constant;
  Scalar type;
  std::array<Term, 3> operands{};
  uint64_t value = 0;  // of a constant; or which variable

  [[nodiscard]] std::span<const Term> used() const {
    return {operands.data(), op <= Op::Variable ? 0U : op <= Op::Not ? 1U : op == Op::Choose ? 3U : 2U};
  }
  bool operator==(const TermNode&) const = default;
};

class Terms {
 public:
  Terms();

  Term constant(uint64_t value, Scalar type) { return intern({Op::Constant, type, {}, type.wrap(value)}); }
  Term variable(VariableId id, Scalar type) { return intern({Op::Variable, type, {}, id}); }
  Term convert(Term term, Scalar type);
  Term invert(Term term);
  /// Except in shifts, `b` is converted to the type of `a`.
  Term binary(Op op, Term a, Term b);
  Term choose(Term condition, Term whenTrue, Term whenFalse);
  /// `term != 0`.
  Term truth(Term term) { return invert(equals(term, 0)); }
  Term equals(Term term, uint64_t value) { return binary(Op::Equal, term, constant(value, typeOf(term))); }
  Term both(Term a, Term b) { return binary(Op::And, a, b); }
  Term either(Term a, Term b) { return binary(Op::Or, a, b); }
  /// The node's operator, applied to its operands.
  Term make(const TermNode& node);

  /// Replaces each variable for which `replacement` gives a term and not `none`.
  Term substitute(Term term, const std::function<Term(VariableId)>& replacement);

  /// A reference lasts until the next term is made.
  const TermNode& operator[](Term term) const { return nodes_[term]; }
  [[nodiscard]] size_t size() const { return nodes_.size(); }
  [[nodiscard]] Scalar typeOf(Term term) const { return nodes_[term].type; }
  [[nodiscard]] bool isConstant(Term term) const { return nodes_[term].op == Op::Constant; }
  /// Each once.
  [[nodiscard]] std::vector<VariableId> variablesOf(Term term) const;
  /// `values` has one per variable.
  [[nodiscard]] uint64_t evaluate(Term term, std::span<const uint64_t> values) const;

 private:
  struct NodeHash {
    size_t operator()(const TermNode& node) const;
  };
  Term intern(const TermNode& node);
  Term simplified(Op op, Term a, Term b);
  Term substituted(Term term, const std::function<Term(VariableId)>& replacement);

  std::vector<TermNode> nodes_;
  std::unordered_map<TermNode, Term, NodeHash> known_;
  std::vector<std::pair<uint64_t, Term>> images_;  // per term: the substitution that last saw it, and what it became
  uint64_t substitutions_ = 0;
};

/// A binary operator on values of this type.
uint64_t apply(Op op, Scalar type, uint64_t a, uint64_t b);

}  // namespace cohort::cfa
