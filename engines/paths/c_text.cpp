#include <algorithm>

#include "core/base/text.hpp"
#include "engines/paths/conditions.hpp"

namespace cohort::paths {
namespace {

/// How tightly text binds. Anything unusual is `loose`, and so gets brackets wherever it is an operand.
enum Strength : uint8_t { loose, disjunction, conjunction, comparison, sum, product, prefix };

struct Text {
  std::string text;
  Strength strength;

  [[nodiscard]] std::string within(int least) const { return strength >= least ? text : "(" + text + ")"; }
};

bool isNegative(const Expr& numeral) { return numeral.get_decimal_string(0).starts_with('-'); }
std::string digitsOf(const Expr& numeral) { return numeral.get_decimal_string(0).substr(isNegative(numeral)); }

class Printer {
 public:
  explicit Printer(const SymbolNames& names) : names_(names) {}

  Text condition(const Expr& expr, bool negated) const {
    if (expr.is_not()) return condition(expr.arg(0), !negated);
    if (expr.is_true() || expr.is_false()) return {expr.is_true() != negated ? "1" : "0", prefix};
    if (expr.is_and() || expr.is_or()) {
      const bool all = expr.is_and() != negated;
      std::vector<std::string> parts;
      parts.reserve(expr.num_args());
      for (unsigned i = 0; i < expr.num_args(); ++i)
        parts.push_back(condition(expr.arg(i), negated).within(comparison));
      return {join(parts, all ? " && " : " || "), all ? conjunction : disjunction};
    }
    if (expr.is_ite()) return choice(expr, condition(expr.arg(1), negated), condition(expr.arg(2), negated));
    if (expr.arg(0).is_bool())
      return {condition(expr.arg(0), false).within(prefix) + (expr.is_eq() != negated ? " == " : " != ") +
                  condition(expr.arg(1), false).within(prefix),
              comparison};
    return compared(expr, negated);
  }

 private:
  struct Summand {
    Expr factor;  // a numeral
    Expr term;
  };
  struct Linear {
    std::vector<Summand> summands;
    Expr constant;
  };

  [[nodiscard]] size_t rankOf(const Expr& term) const {
    size_t rank = SIZE_MAX / 2;
    for (const Expr& symbol : symbolsOf(term)) rank = std::min(rank, names_.at(symbol.id()).first);
    return 2 * rank + !term.is_const();
  }

  static void collect(const Expr& expr, const Expr& factor, Linear& into) {
    const Z3_decl_kind kind = expr.decl().decl_kind();
    if (expr.is_numeral()) {
      into.constant = (into.constant + factor * expr).simplify();
    } else if (kind == Z3_OP_ADD) {
      for (unsigned i = 0; i < expr.num_args(); ++i) collect(expr.arg(i), factor, into);
    } else if (kind == Z3_OP_MUL && expr.num_args() == 2 && expr.arg(0).is_numeral()) {
      collect(expr.arg(1), (factor * expr.arg(0)).simplify(), into);
    } else {
      into.summands.push_back({factor, expr});
    }
  }

  [[nodiscard]] Linear linear(const Expr& expr) const {
    Linear form{{}, expr.ctx().int_val(0)};
    collect(expr.simplify(), expr.ctx().int_val(1), form);
    std::stable_sort(form.summands.begin(), form.summands.end(),
                     [&](const Summand& a, const Summand& b) { return rankOf(a.term) < rankOf(b.term); });
    return form;
  }

  [[nodiscard]] Text summed(const Linear& form) const {
    if (form.summands.empty()) return {form.constant.get_decimal_string(0), prefix};
    const bool hasConstant = digitsOf(form.constant) != "0";
    if (form.summands.size() == 1 && !hasConstant && numeralOf(form.summands[0].factor) == 1)
      return operand(form.summands[0].term);
    std::string text;
    const auto add = [&](const Expr& sign, const std::string& part) {
      text += (isNegative(sign) ? (text.empty() ? "-" : " - ") : text.empty() ? "" : " + ") + part;
    };
    for (const auto& [factor, term] : form.summands)
      add(factor, digitsOf(factor) == "1" ? operand(term).within(product)
                                          : digitsOf(factor) + " * " + operand(term).within(prefix));
    if (hasConstant) add(form.constant, digitsOf(form.constant));
    return {text, sum};
  }

  [[nodiscard]] Text value(const Expr& expr) const { return summed(linear(expr)); }

  [[nodiscard]] Text choice(const Expr& ite, const Text& whenTrue, const Text& whenFalse) const {
    return {condition(ite.arg(0), false).within(comparison) + " ? " + whenTrue.within(comparison) + " : " +
                whenFalse.within(comparison),
            loose};
  }

  [[nodiscard]] Text operand(const Expr& term) const {
    if (term.is_const()) return {names_.at(term.id()).second, prefix};
    if (term.is_ite()) return choice(term, value(term.arg(1)), value(term.arg(2)));
    const std::string op = term.decl().name().str();
    if (term.num_args() == 1) return {op + value(term.arg(0)).within(prefix), prefix};
    std::vector<std::string> parts;
    parts.reserve(term.num_args());
    for (unsigned i = 0; i < term.num_args(); ++i) parts.push_back(value(term.arg(i)).within(prefix));
    return {join(parts, " " + op + " "), op == "*" || op == "/" || op == "%" ? product : loose};
  }

  /// The first symbol goes on the left, no summand is negative, and the constant is the smaller of the two possible.
  [[nodiscard]] Text compared(const Expr& expr, bool negated) const {
    const Z3_decl_kind kind = expr.decl().decl_kind();
    const bool isEquation = kind == Z3_OP_EQ || kind == Z3_OP_DISTINCT;
    Expr difference = expr.arg(0) - expr.arg(1);
    if (!isEquation) {  // make it `difference >= 0`
      if (kind == Z3_OP_LE || kind == Z3_OP_LT) difference = -difference;
      if (kind == Z3_OP_LT || kind == Z3_OP_GT) difference = difference - 1;
      if (negated) difference = -difference - 1;
    }
    const Linear plain = linear(difference);
    const bool strict = !isEquation && isNegative(plain.constant);
    const bool flipped = !plain.summands.empty() && isNegative(plain.summands[0].factor);
    const Linear form = linear((difference + int{strict}) * (flipped ? -1 : 1));
    Linear left{{}, expr.ctx().int_val(0)}, right{{}, (-form.constant).simplify()};
    for (const auto& [factor, term] : form.summands)
      isNegative(factor) ? right.summands.push_back({(-factor).simplify(), term})
                         : left.summands.push_back({factor, term});
    const std::string op = isEquation ? ((kind == Z3_OP_EQ) != negated ? "==" : "!=")
                                      : std::string(flipped ? "<" : ">") + (strict ? "" : "=");
    return {summed(left).within(sum) + " " + op + " " + summed(right).within(sum), comparison};
  }

  const SymbolNames& names_;
};

}  // namespace

std::string asC(const Exprs& conjuncts, const SymbolNames& names) {
  std::vector<std::tuple<size_t, size_t, std::string>> parts;
  for (const Expr& conjunct : conjuncts) {
    size_t last = 0;
    for (const Expr& symbol : symbolsOf(conjunct)) last = std::max(last, names.at(symbol.id()).first);
    std::string text = Printer(names).condition(conjunct, false).within(conjuncts.size() > 1 ? conjunction : loose);
    parts.emplace_back(last, parts.size(), std::move(text));
  }
  std::sort(parts.begin(), parts.end());
  std::string text;
  for (const auto& part : parts) text += (text.empty() ? "" : " && ") + std::get<2>(part);
  return text.empty() ? "1" : text;
}

}  // namespace cohort::paths
