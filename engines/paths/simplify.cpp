#include <algorithm>

#include "engines/paths/conditions.hpp"

namespace cohort::paths {
namespace {

/// Bounds further out than this are rarely what a condition is about.
constexpr int64_t widestBound = 1 << 16;
constexpr size_t maxSymbolsBounded = 8;

size_t weightOf(const Expr& expr) {
  size_t weight = 0;
  rewritten(expr, [&](const Expr& node) {
    weight += !node.is_numeral() && !node.is_not();
    return node;
  });
  return weight;
}

bool isComparison(const Expr& node) { return node.is_bool() && node.num_args() == 2 && node.arg(0).is_int(); }

Expr without(Integers& integers, Exprs conjuncts, size_t index) {
  conjuncts.erase(conjuncts.begin() + static_cast<ptrdiff_t>(index));
  return integers.all(conjuncts);
}

/// Replaces the comparisons inside a conjunct that its context decides.
Expr inContext(Integers& integers, const Expr& conjunct, const Expr& context) {
  const Expr whole = conjunct.is_not() ? conjunct.arg(0) : conjunct;
  const auto decided = [&](const Expr& node) {
    if (!isComparison(node) || z3::eq(node, whole)) return node;
    return integers.implies(context, node)    ? integers.truth(true)
           : integers.implies(context, !node) ? integers.truth(false)
                                              : node;
  };
  return integers.substituted(rewritten(conjunct, decided), {}, {});
}

/// The greatest number that `value` is known never to be below.
std::optional<int64_t> lowerBound(Integers& integers, const Expr& value, const Expr& context) {
  const auto holds = [&](int64_t bound) { return integers.implies(context, value >= integers.number(bound)); };
  if (!holds(-widestBound)) return std::nullopt;
  int64_t low = -widestBound;
  for (int64_t step = widestBound; step > 0; step /= 2)
    if (holds(low + step)) low += step;
  return low;
}

Exprs boundsOf(Integers& integers, const Expr& condition, const Expr& known) {
  Exprs bounds;
  const Exprs symbols = symbolsOf(condition);
  if (symbols.size() > maxSymbolsBounded) return bounds;
  for (const Expr& symbol : symbols) {
    const auto low = lowerBound(integers, symbol, condition && known);
    const auto high = lowerBound(integers, -symbol, condition && known);
    const bool isFixed = low && high && *low == -*high;
    if (low) bounds.push_back(isFixed ? symbol == integers.number(*low) : symbol >= integers.number(*low));
    if (high && !isFixed) bounds.push_back(symbol <= integers.number(-*high));
  }
  return bounds;
}

void dropRedundant(Integers& integers, Exprs& conjuncts, const Expr& known) {
  std::stable_sort(conjuncts.begin(), conjuncts.end(),
                   [](const Expr& a, const Expr& b) { return weightOf(a) < weightOf(b); });
  for (size_t i = conjuncts.size(); i-- > 0;)
    if (integers.implies(known && without(integers, conjuncts, i), conjuncts[i]))
      conjuncts.erase(conjuncts.begin() + static_cast<ptrdiff_t>(i));
}

}  // namespace

Exprs simplifiedCondition(Integers& integers, const Expr& condition, const Expr& known) {
  Exprs conjuncts = conjunctsOf(condition.simplify());
  dropRedundant(integers, conjuncts, known);
  for (size_t i = 0; i < conjuncts.size(); ++i)
    conjuncts[i] = inContext(integers, conjuncts[i], known && without(integers, conjuncts, i));
  const Expr whole = integers.all(conjuncts).simplify();
  conjuncts = boundsOf(integers, whole, known);
  for (const Expr& conjunct : conjunctsOf(whole)) conjuncts.push_back(conjunct);
  dropRedundant(integers, conjuncts, known);
  return conjuncts;
}

}  // namespace cohort::paths
