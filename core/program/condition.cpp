#include "core/program/condition.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/base/text.hpp"

namespace cohort::cfa {
namespace {

constexpr unsigned maxNesting = 200;

struct Operator {
  std::string_view text;
  int strength;
  Op op;
  bool swaps = false;
  bool negates = false;
};

// An operator comes before those that it starts with.
constexpr std::array<Operator, 18> operators{{{"||", 1, Op::Or},
                                              {"&&", 2, Op::And},
                                              {"|", 3, Op::Or},
                                              {"^", 4, Op::Xor},
                                              {"&", 5, Op::And},
                                              {"==", 6, Op::Equal},
                                              {"!=", 6, Op::Equal, false, true},
                                              {"<<", 8, Op::ShiftLeft},
                                              {">>", 8, Op::ShiftRight},
                                              {"<=", 7, Op::Less, true, true},
                                              {">=", 7, Op::Less, false, true},
                                              {"<", 7, Op::Less},
                                              {">", 7, Op::Less, true},
                                              {"+", 9, Op::Add},
                                              {"-", 9, Op::Subtract},
                                              {"*", 10, Op::Multiply},
                                              {"/", 10, Op::Divide},
                                              {"%", 10, Op::Remainder}}};

class ConditionParser {
 public:
  ConditionParser(Automaton& automaton, std::string_view text, const std::string& function, std::string& unknownName)
      : automaton_(automaton),
        terms_(automaton.terms),
        text_(text),
        rest_(text),
        function_(function),
        unknown_(unknownName) {}

  Term parse() {
    unknown_.clear();
    const Term term = binary(1, 0);
    if (!trim(rest_).empty()) fail("an operator");
    return unknown_.empty() ? terms_.truth(term) : none;
  }

 private:
  [[noreturn]] void fail(const std::string& expected) const {
    throw InputError("in '" + std::string(text_) + "': expected " + expected +
                     (trim(rest_).empty() ? " at the end" : " before '" + std::string(trim(rest_)) + "'"));
  }

  bool accept(std::string_view token) {
    rest_ = trim(rest_);
    if (!rest_.starts_with(token)) return false;
    rest_.remove_prefix(token.size());
    return true;
  }

  std::string word() {
    rest_ = trim(rest_);
    size_t length = 0;
    while (length < rest_.size() && (std::isalnum(static_cast<unsigned char>(rest_[length])) || rest_[length] == '_'))
      ++length;
    if (!length) fail("a name or a number");
    std::string text(rest_.substr(0, length));
    rest_.remove_prefix(length);
    return text;
  }

  Term promoted(Term term) { return terms_.typeOf(term).width < intType.width ? terms_.convert(term, intType) : term; }

  Term number(const std::string& text) {
    char* suffix = nullptr;
    const uint64_t value = std::strtoull(text.c_str(), &suffix, 0);
    const std::string_view letters = suffix;
    if (letters.find_first_not_of("uUlL") != std::string_view::npos) fail("a whole number, not " + text + ",");
    const bool isUnsigned = letters.find_first_of("uU") != std::string_view::npos;
    const bool isLong = value > (isUnsigned ? UINT32_MAX : INT32_MAX) || letters.size() > isUnsigned;
    return terms_.constant(value, {static_cast<uint8_t>(isLong ? 64 : 32), !isUnsigned && value <= INT64_MAX});
  }

  Term name(std::string text) {
    std::string scope = function_;
    if (accept("::")) scope = std::exchange(text, word());
    while (true) {
      if (accept("[")) {
        text += "[" + word() + "]";
        if (!accept("]")) fail("']'");
      } else if (accept(".")) {
        text += "." + word();
      } else {
        break;
      }
    }
    for (const std::string& owner : {scope, std::string()})
      for (VariableId id = 0; id < automaton_.variables.size(); ++id)
        if (automaton_.variables[id].function == owner && automaton_.variables[id].shortName() == text)
          return automaton_.termOf(id);
    if (text != "NULL") unknown_ = text;
    return terms_.constant(0, intType);
  }

  Term primary(unsigned nesting) {
    if (nesting > maxNesting) fail("fewer nested operators");
    if (accept("!")) return terms_.equals(primary(nesting + 1), 0);
    if (accept("~")) return terms_.invert(promoted(primary(nesting + 1)));
    if (accept("-")) {
      const Term term = promoted(primary(nesting + 1));
      return terms_.binary(Op::Subtract, terms_.constant(0, terms_.typeOf(term)), term);
    }
    if (accept("(")) {
      const Term term = binary(1, nesting + 1);
      if (!accept(")")) fail("')'");
      return term;
    }
    if (rest_.size() >= 3 && rest_[0] == '\'' && rest_[2] == '\'') {
      const char letter = rest_[1];
      rest_.remove_prefix(3);
      return terms_.constant(letter, intType);
    }
    const std::string text = word();
    return std::isdigit(static_cast<unsigned char>(text[0])) ? number(text) : name(text);
  }

  Term combine(const Operator& with, Term a, Term b) {
    if (with.strength <= 2) return terms_.binary(with.op, terms_.truth(a), terms_.truth(b));
    a = promoted(a);
    b = promoted(b);
    const Scalar x = terms_.typeOf(a), y = terms_.typeOf(b);
    if (with.strength != 8) {
      const Scalar common = x.width == y.width ? Scalar{x.width, x.isSigned && y.isSigned} : x.width > y.width ? x : y;
      a = terms_.convert(a, common);
      b = terms_.convert(b, common);
    }
    const Term result = with.swaps ? terms_.binary(with.op, b, a) : terms_.binary(with.op, a, b);
    return with.negates ? terms_.invert(result) : result;
  }

  Term binary(int weakest, unsigned nesting) {
    Term left = primary(nesting);
    while (true) {
      rest_ = trim(rest_);
      const auto* found = std::find_if(operators.begin(), operators.end(),
                                       [&](const Operator& o) { return rest_.starts_with(o.text); });
      if (found == operators.end() || found->strength < weakest) return left;
      accept(found->text);
      left = combine(*found, left, binary(found->strength + 1, nesting + 1));
    }
  }

  Automaton& automaton_;
  Terms& terms_;
  std::string_view text_;
  std::string_view rest_;
  const std::string& function_;
  std::string& unknown_;
};

}  // namespace

Term parseCondition(Automaton& automaton, std::string_view text, const std::string& function,
                    std::string& unknownName) {
  return ConditionParser(automaton, text, function, unknownName).parse();
}

}  // namespace cohort::cfa
