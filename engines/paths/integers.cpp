#include "engines/paths/integers.hpp"

#include <unordered_map>
#include <unordered_set>

namespace cohort::paths {
namespace {

/// Z3's own measure of work, so that an answer does not depend on how busy the machine is.
constexpr unsigned workPerQuery = 1'000'000;
constexpr unsigned millisecondsPerQuery = 10'000;
constexpr int maxRefinements = 40;
constexpr size_t maxDigits = 36;

Wide power(int exponent) { return Wide{1} << exponent; }
Wide lowestOf(cfa::Scalar type) { return type.isSigned ? -power(type.width - 1) : 0; }

std::string nameOf(cfa::Scalar type) {
  const bool isStandard = type.width >= 8 && (type.width & (type.width - 1)) == 0;
  const std::string width = std::to_string(type.width);
  return isStandard ? std::string(type.isSigned ? "(int" : "(uint") + width + "_t)"
                    : std::string(type.isSigned ? "(" : "(unsigned ") + "_BitInt(" + width + "))";
}

bool isOperator(const Expr& node) { return node.num_args() > 0 && node.decl().decl_kind() == Z3_OP_UNINTERPRETED; }

}  // namespace

std::optional<Wide> numeralOf(const Expr& expr) {
  std::string digits;
  if (!expr.is_numeral(digits) || digits.size() > maxDigits) return std::nullopt;
  Wide value = 0;
  for (const char digit : digits)
    if (digit != '-') value = value * 10 + (digit - '0');
  return digits[0] == '-' ? -value : value;
}

Expr rewritten(const Expr& expr, const std::function<Expr(const Expr&)>& rule) {
  std::unordered_map<unsigned, Expr> images;
  for (Exprs pending{expr}; !pending.empty();) {
    const Expr node = pending.back();
    z3::expr_vector operands(node.ctx());
    for (unsigned i = 0; i < node.num_args(); ++i) {
      const auto image = images.find(node.arg(i).id());
      image == images.end() ? pending.push_back(node.arg(i)) : operands.push_back(image->second);
    }
    if (operands.size() < node.num_args()) continue;
    pending.pop_back();
    if (!images.contains(node.id())) images.emplace(node.id(), rule(operands.empty() ? node : node.decl()(operands)));
  }
  return images.at(expr.id());
}

Exprs symbolsOf(const Expr& expr) {
  Exprs symbols;
  std::unordered_set<unsigned> seen;
  for (Exprs pending{expr}; !pending.empty();) {
    const Expr node = pending.back();
    pending.pop_back();
    if (!seen.insert(node.id()).second) continue;
    if (node.is_const() && node.decl().decl_kind() == Z3_OP_UNINTERPRETED) symbols.push_back(node);
    for (unsigned i = 0; i < node.num_args(); ++i) pending.push_back(node.arg(i));
  }
  return symbols;
}

Exprs conjunctsOf(const Expr& expr) {
  if (expr.is_true()) return {};
  const bool isNor = expr.is_not() && expr.arg(0).is_or();
  if (!expr.is_and() && !isNor) return {expr};
  const Expr junction = isNor ? expr.arg(0) : expr;
  Exprs all;
  for (unsigned i = 0; i < junction.num_args(); ++i)
    for (const Expr& part : conjunctsOf(isNor ? (!junction.arg(i)).simplify() : junction.arg(i))) all.push_back(part);
  return all;
}

Integers::Integers(const Budget& budget) : budget_(budget), solver_(context_, z3::solver::simple()), model_(context_) {
  z3::params settings(context_);
  settings.set("rlimit", workPerQuery);
  settings.set("timeout", millisecondsPerQuery);
  settings.set("ctrl_c", false);
  settings.set("arith.solver", 2U);  // the older simplex is far quicker on the remainders that wrapping brings
  solver_.set(settings);
}

Expr Integers::number(Wide value) {
  std::string digits;
  for (Wide rest = value < 0 ? -value : value; rest > 0 || digits.empty(); rest /= 10)
    digits.insert(digits.begin(), static_cast<char>('0' + rest % 10));
  return context_.int_val(((value < 0 ? "-" : "") + digits).c_str());
}

Expr Integers::all(const Exprs& conjuncts) {
  z3::expr_vector parts(context_);
  for (const Expr& conjunct : conjuncts) parts.push_back(conjunct);
  return conjuncts.empty() ? truth(true) : z3::mk_and(parts);
}

Expr Integers::inRange(const Expr& value, cfa::Scalar type) {
  return value >= number(lowestOf(type)) && value < number(lowestOf(type) + power(type.width));
}

Expr Integers::operate(const std::string& op, const Expr& a, const Expr& b) {
  if (const auto amount = numeralOf(b); op == "<<" && amount) return shifted(a, b, true);
  const z3::sort integer = context_.int_sort();
  return folded(context_.function(op.c_str(), integer, integer, integer)(a, b));
}

Expr Integers::cast(const Expr& value, cfa::Scalar type) {
  const std::string& name = casts_.emplace(nameOf(type), type).first->first;
  return folded(
      context_.function(name.c_str(), context_.int_sort(), context_.int_sort())(withoutCasts(value, type.width)));
}

/// Sums and products keep their low bits whether or not their operands were wrapped.
Expr Integers::withoutCasts(const Expr& value, unsigned width) {
  const Z3_decl_kind kind = value.decl().decl_kind();
  if (const auto type = casts_.find(isOperator(value) ? value.decl().name().str() : ""); type != casts_.end())
    return type->second.width >= width ? value.arg(0) : value;
  if (kind != Z3_OP_ADD && kind != Z3_OP_SUB && kind != Z3_OP_MUL) return value;
  z3::expr_vector operands(context_);
  for (unsigned i = 0; i < value.num_args(); ++i) operands.push_back(withoutCasts(value.arg(i), width));
  return value.decl()(operands);
}

Expr Integers::folded(const Expr& node) {
  if (!isOperator(node)) return node;
  Expr simple = node.simplify();
  for (unsigned i = 0; i < simple.num_args(); ++i)
    if (!simple.arg(i).is_numeral()) return simple;
  Exprs conjunctions;
  const Expr value = meaningOf(simple, conjunctions).simplify();
  return value.is_numeral() ? value : simple;
}

Expr Integers::substituted(Expr expr, const Exprs& symbols, const Exprs& values) {
  z3::expr_vector from(context_), to(context_);
  for (size_t i = 0; i < symbols.size(); ++i) {
    from.push_back(symbols[i]);
    to.push_back(values[i]);
  }
  return rewritten(expr.substitute(from, to), [&](const Expr& node) { return folded(node); }).simplify();
}

Expr Integers::shifted(const Expr& value, const Expr& amount, bool left) {
  const auto by = [&](int bits) { return left ? value * number(power(bits)) : value / number(power(bits)); };
  if (const auto bits = numeralOf(amount); bits && *bits >= 0 && *bits < 64) return by(static_cast<int>(*bits));
  Expr result = number(0);
  for (int bits = 0; bits < 64; ++bits) result = z3::ite(amount == bits, by(bits), result);
  return result;
}

/// Exact if an operand is a constant. Otherwise it is left to `satisfiable`, which is told in `conjunctions`.
Expr Integers::bitwiseAnd(const Expr& a, const Expr& b, Exprs& conjunctions) {
  const auto mask = numeralOf(b);
  if (!mask && numeralOf(a)) return bitwiseAnd(b, a, conjunctions);
  if (!mask) return conjunctions.emplace_back(context_.function("and", a.get_sort(), a.get_sort(), a.get_sort())(a, b));
  if (*mask < 0) return a - bitwiseAnd(a, number(~*mask), conjunctions);
  Expr sum = number(0);
  for (int low = 0, high = 0; *mask >> low; low = high + 1) {
    for (high = low; *mask >> high & 1;) ++high;
    if (high > low) sum = sum + z3::mod(a, number(power(high))) - z3::mod(a, number(power(low)));
  }
  return sum;
}

Expr Integers::meaningOf(const Expr& node, Exprs& conjunctions) {
  if (!isOperator(node)) return node;
  const std::string op = node.decl().name().str();
  const Expr a = node.arg(0);
  if (const auto type = casts_.find(op); type != casts_.end()) {
    const Expr lowest = number(lowestOf(type->second));
    return z3::mod(a - lowest, number(power(type->second.width))) + lowest;
  }
  const Expr b = node.arg(1);
  if (op == "<<" || op == ">>") return shifted(a, b, op == "<<");
  if (op == "/" || op == "%") {
    const Expr quotient = z3::ite(a >= 0, a / b, -(-a / b));
    return op == "/" ? quotient : a - b * quotient;
  }
  const Expr common = bitwiseAnd(a, b, conjunctions);
  return op == "&" ? common : op == "|" ? a + b - common : a + b - 2 * common;
}

/// The conjunction of two unknowns starts out with bounds alone. Each solution that gets it wrong adds the right value.
Answer Integers::satisfiable(const Expr& formula) {
  budget_.throwIfOverdue();
  Exprs conjunctions;
  solver_.push();
  solver_.add(rewritten(formula, [&](const Expr& node) { return meaningOf(node, conjunctions); }));
  for (const Expr& both : conjunctions) {
    const Expr a = both.arg(0), b = both.arg(1);
    solver_.add((both < 0) == (a < 0 && b < 0) && z3::implies(a >= 0 || b < 0, both <= a) &&
                z3::implies(b >= 0 || a < 0, both <= b));
  }
  Answer answer = Answer::Unknown;
  for (int round = 0; round < maxRefinements && answer == Answer::Unknown; ++round) {
    const z3::check_result result = solver_.check();
    if (result == z3::unsat) answer = Answer::No;
    if (result != z3::sat) break;
    const z3::model model = solver_.get_model();
    answer = Answer::Yes;
    for (const Expr& both : conjunctions) {
      const auto a = numeralOf(model.eval(both.arg(0), true)), b = numeralOf(model.eval(both.arg(1), true));
      if (a && b && numeralOf(model.eval(both, true)) == (*a & *b)) continue;
      answer = Answer::Unknown;
      if (a && b) solver_.add(both.decl()(number(*a), number(*b)) == number(*a & *b));
    }
    if (answer == Answer::Yes) model_ = model;
  }
  solver_.pop();
  return answer;
}

}  // namespace cohort::paths
