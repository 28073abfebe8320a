// Symbolic execution: the values of the variables after a path, and the condition for taking it.
#pragma once
#include <unordered_map>

#include "engines/paths/guide.hpp"
#include "engines/paths/integers.hpp"

namespace cohort::paths {

struct Setting {
  const cfa::Automaton& automaton;
  const Guide& guide;
  Integers& integers;
};

/// What signed arithmetic does past the range of its type. Unsigned arithmetic and conversions always wrap.
enum class Overflow : uint8_t { Unbounded, Wraps };

constexpr bool mayGrowFreely(cfa::Scalar type) { return type.isSigned && type.width >= cfa::intType.width; }

/// An edge of the program and, if the formula sees it, the move that the guide makes.
struct Step {
  const cfa::Edge* edge;
  const Guide::Move* move = nullptr;

  bool operator<(const Step& other) const { return std::pair(edge, move) < std::pair(other.edge, other.move); }
};

/// A value that comes from outside.
struct Unknown {
  Expr symbol;
  cfa::Scalar type;
  std::string name;  // of the first variable to hold it
};

class Walker {
 public:
  /// Every variable starts with an unknown value. The names of all symbols start with `tag`.
  Walker(const Setting& setting, Overflow overflow, std::string tag);

  /// The condition for taking the edge now. Undefined behaviour other than overflow counts as not taking it.
  [[nodiscard]] Expr guardOf(const cfa::Edge& edge) const;
  /// Changes the values, and nothing else.
  void apply(const cfa::Edge& edge);
  /// That the present state, reached by this edge, is one of the letters.
  [[nodiscard]] Expr reads(const Letters& letters, const cfa::Edge& edge) const;
  void require(const Expr& conjunct);
  /// All of the above.
  void take(const Step& step);

  /// That every unknown value in `formula` is one of its type.
  [[nodiscard]] Expr rangesFor(const Expr& formula) const;

  Exprs values;  // per variable
  Exprs condition;
  std::vector<Unknown> inputs;   // in the order in which they are read
  std::vector<Unknown> garbage;  // what Havoc edges gave

  [[nodiscard]] const std::vector<Unknown>& initial() const { return *initial_; }

 private:
  using Memo = std::unordered_map<cfa::Term, Expr>;
  Expr truthOf(cfa::Term term, Memo& memo) const;
  Expr valueOf(cfa::Term term, Memo& memo) const;
  Expr arithmetic(const cfa::TermNode& node, Memo& memo) const;

  const Setting* setting_;
  Overflow overflow_;
  std::string tag_;
  std::shared_ptr<const std::vector<Unknown>> initial_;
};

}  // namespace cohort::paths
