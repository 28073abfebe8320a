#include "core/space/expression.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxNesting = 200;
constexpr size_t maxNodes = 5000;

struct BinaryOperator {
  std::string_view text;
  int precedence;
};
// Longer spellings come before their prefixes.
constexpr std::array<BinaryOperator, 18> binaryOperators{{{"||", 1},
                                                          {"&&", 2},
                                                          {"==", 6},
                                                          {"!=", 6},
                                                          {"<<", 8},
                                                          {">>", 8},
                                                          {"<=", 7},
                                                          {">=", 7},
                                                          {"|", 3},
                                                          {"^", 4},
                                                          {"&", 5},
                                                          {"<", 7},
                                                          {">", 7},
                                                          {"+", 9},
                                                          {"-", 9},
                                                          {"*", 10},
                                                          {"/", 10},
                                                          {"%", 10}}};

bool isTrue(const Value& value) { return value.isNumeric() ? value.number != 0 : !value.text.empty(); }
Value number(int64_t value) { return {Value::Kind::Integer, value}; }

}  // namespace

class Expression::Parser {
 public:
  Parser(Expression& out, const std::vector<std::string>& parameters)
      : out_(out), parameters_(parameters), rest_(out.text_) {
    conditional();
    if (!trim(rest_).empty()) out_.fail("unexpected '" + std::string(trim(rest_)) + "'");
  }

 private:
  bool take(std::string_view text) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }
  void expect(std::string_view text) {
    if (!take(text)) out_.fail("expected '" + std::string(text) + "'");
  }
  size_t add(Node node) {
    if (out_.nodes_.size() >= maxNodes) out_.fail("the expression is too long");
    out_.nodes_.push_back(std::move(node));
    return out_.nodes_.size() - 1;
  }
  template <typename Parse>
  size_t nested(Parse parse) {
    if (++nesting_ > maxNesting) out_.fail("the expression is nested too deeply");
    const size_t node = parse();
    --nesting_;
    return node;
  }
  size_t conditional() {
    return nested([&] {
      const size_t condition = binary(1);
      if (!take("?")) return condition;
      const size_t whenTrue = conditional();
      expect(":");
      return add({"?", {}, {condition, whenTrue, conditional()}});
    });
  }
  size_t binary(int lowest) {
    for (size_t left = unary();;) {
      rest_ = trim(rest_);
      const auto* op = std::find_if(binaryOperators.begin(), binaryOperators.end(),
                                    [&](const auto& o) { return rest_.starts_with(o.text); });
      if (op == binaryOperators.end() || op->precedence < lowest) return left;
      expect(op->text);
      left = add({std::string(op->text), {}, {left, binary(op->precedence + 1)}});
    }
  }
  size_t unary() {
    const auto operand = [&] { return nested([&] { return unary(); }); };
    if (take("!")) return add({"!", {}, {operand()}});
    if (take("-")) return add({"-", {}, {add({{}, number(0)}), operand()}});
    if (take("~")) return add({"^", {}, {add({{}, number(-1)}), operand()}});
    if (!take("(")) return atom();
    const size_t inner = conditional();
    expect(")");
    return inner;
  }
  size_t atom() {
    if (take("\"")) {
      const std::string text(rest_.substr(0, rest_.find('"')));
      rest_.remove_prefix(text.size());
      expect("\"");
      return add({{}, Value::string(text)});
    }
    const auto inWord = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '$' || c == '\''; };
    const std::string word(rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), inWord));
    rest_.remove_prefix(word.size());
    if (const auto found = std::find(parameters_.begin(), parameters_.end(), word); found != parameters_.end()) {
      out_.needed_ = std::max<size_t>(out_.needed_, found - parameters_.begin() + 1);
      return add({"name", number(found - parameters_.begin())});
    }
    if (word == "true" || word == "false") return add({{}, number(word == "true")});
    if (word == "null" || parseInteger(word) || isBasedNumber(word)) return add({{}, Value::parse(word)});
    out_.fail(word.empty() ? "expected a value" : "'" + word + "' is not a parameter" + suggestion(word, parameters_));
  }

  Expression& out_;
  const std::vector<std::string>& parameters_;
  std::string_view rest_;
  size_t nesting_ = 0;
};

Expression::Expression(std::string text, const std::vector<std::string>& parameters, SourcePosition position)
    : text_(std::move(text)), position_(std::move(position)) {
  const Parser parser(*this, parameters);
}

void Expression::fail(const std::string& cause) const {
  throw InputError(position_, "in '" + text_.substr(0, 200) + "': " + cause);
}

int64_t Expression::arithmetic(const std::string& op, int64_t a, int64_t b) const {
  if (op == "<" || op == ">=") return (a < b) == (op == "<");
  if (op == ">" || op == "<=") return (a > b) == (op == ">");
  if (op == "&" || op == "|" || op == "^") return op == "&" ? a & b : op == "|" ? a | b : a ^ b;
  int64_t result = 0;
  bool overflows = false;
  if (op == "/" || op == "%") {
    if (b == 0) fail("division by zero");
    if (!(overflows = a == INT64_MIN && b == -1)) result = op == "/" ? a / b : a % b;
  } else if (op == "<<" || op == ">>") {
    if (b < 0 || b > 62) fail("a shift must be by 0 to 62 bits");
    result = a >> b;
    overflows = op == "<<" && __builtin_mul_overflow(a, int64_t{1} << b, &result);
  } else {
    overflows = op == "+"   ? __builtin_add_overflow(a, b, &result)
                : op == "-" ? __builtin_sub_overflow(a, b, &result)
                            : __builtin_mul_overflow(a, b, &result);
  }
  if (overflows) fail("the result does not fit 64 bits");
  return result;
}

Value Expression::evaluate(size_t node, std::span<const Value* const> values) const {
  const auto& [op, constant, operands] = nodes_[node];
  if (op.empty()) return constant;
  if (op == "name") return *values[constant.number];
  const Value a = evaluate(operands[0], values);
  if (op == "!") return number(!isTrue(a));
  if (op == "?") return evaluate(operands[isTrue(a) ? 1 : 2], values);
  if (op == "&&" || op == "||")
    return number(isTrue(a) == (op == "||") ? isTrue(a) : isTrue(evaluate(operands[1], values)));
  const Value b = evaluate(operands[1], values);
  const bool numeric = a.isNumeric() && b.isNumeric();
  if (op == "==" || op == "!=") {
    const bool sameText = !a.isNumeric() && !b.isNumeric() && a.text == b.text && (a.kind == b.kind || !a.text.empty());
    return number((numeric ? a.number == b.number : sameText) == (op == "=="));
  }
  if (!numeric) fail("'" + op + "' needs numbers, not " + (a.isNumeric() ? b : a).shown());
  return number(arithmetic(op, a.number, b.number));
}

int64_t Expression::amount(std::span<const Value* const> values) const {
  const Value result = evaluate(nodes_.size() - 1, values);
  if (!result.isNumeric()) fail("expected a number, not " + result.shown());
  return result.number;
}

bool Expression::holds(std::span<const Value* const> values) const {
  return isTrue(evaluate(nodes_.size() - 1, values));
}

}  // namespace cohort
