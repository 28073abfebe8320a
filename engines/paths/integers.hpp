// C's integers as Z3's unbounded ones. Operators that Z3 lacks or defines otherwise (/, %, shifts, bitwise operators,
// casts) stay opaque functions named as in C, so that conditions can be simplified and still be printed as C. They get
// their meaning only inside a query.
#pragma once
#include <z3++.h>

#include <functional>
#include <map>
#include <optional>

#include "core/base/budget.hpp"
#include "core/program/terms.hpp"

namespace cohort::paths {

using Expr = z3::expr;
using Exprs = std::vector<Expr>;
__extension__ using Wide = __int128;

enum class Answer : uint8_t { Yes, No, Unknown };

std::optional<Wide> numeralOf(const Expr& expr);
/// Rebuilds an expression from its leaves up. `rule` sees each node with its operands already rebuilt.
Expr rewritten(const Expr& expr, const std::function<Expr(const Expr&)>& rule);
/// Each once.
Exprs symbolsOf(const Expr& expr);
Exprs conjunctsOf(const Expr& expr);

class Integers {
 public:
  explicit Integers(const Budget& budget);

  Expr number(Wide value);
  Expr truth(bool value) { return context_.bool_val(value); }
  Expr symbol(const std::string& name) { return context_.int_const(name.c_str()); }
  Expr all(const Exprs& conjuncts);
  Expr inRange(const Expr& value, cfa::Scalar type);

  /// `op` is one of / % << >> & | ^.
  Expr operate(const std::string& op, const Expr& a, const Expr& b);
  /// Wraps the value into the type's range.
  Expr cast(const Expr& value, cfa::Scalar type);
  /// Replaces symbols, and folds what has become constant.
  Expr substituted(Expr expr, const Exprs& symbols, const Exprs& values);

  /// These throw Interrupted when the budget is overdue.
  void throwIfOverdue() const { budget_.throwIfOverdue(); }
  Answer satisfiable(const Expr& formula);
  bool implies(const Expr& premise, const Expr& conclusion) {
    return satisfiable(premise && !conclusion) == Answer::No;
  }
  /// In the solution of the last query that had one.
  std::optional<Wide> valueOf(const Expr& symbol) const { return numeralOf(model_.eval(symbol, true)); }

 private:
  Expr withoutCasts(const Expr& value, unsigned width);
  Expr folded(const Expr& node);
  Expr meaningOf(const Expr& node, Exprs& conjunctions);
  Expr bitwiseAnd(const Expr& a, const Expr& b, Exprs& conjunctions);
  Expr shifted(const Expr& value, const Expr& amount, bool left);

  const Budget& budget_;
  z3::context context_;
  z3::solver solver_;
  z3::model model_;
  std::map<std::string, cfa::Scalar> casts_;
};

}  // namespace cohort::paths
