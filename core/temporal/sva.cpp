// Precedence is that of IEEE 1800-2017, table 16-3.
#include "core/temporal/sva.hpp"

#include <algorithm>
#include <utility>

namespace cohort {
namespace {

using Op = Formula::Op;

bool isRefusedWord(const Token& token) {
  return isAny(token,
               {"intersect", "within", "first_match", "implies", "iff", "if", "else", "case", "nexttime", "s_nexttime",
                "s_always", "eventually", "accept_on", "reject_on", "sync_accept_on", "sync_reject_on"});
}

std::string_view refusedSymbols(TokenSpan tokens, size_t at) {
  for (const std::string_view symbols : {"[=", "#-#", "#=#"})
    if (spells(tokens, at, symbols)) return symbols;
  return {};
}

bool isOperator(TokenSpan tokens, size_t at) {
  if (tokens[at].kind == TokenKind::Name)
    return isRefusedWord(tokens[at]) ||
           isAny(tokens[at], {"and", "or", "not", "throughout", "until", "s_until", "until_with", "s_until_with",
                              "always", "s_eventually", "strong", "weak", "disable"});
  const auto isSpelt = [&](std::string_view symbols) { return spells(tokens, at, symbols); };
  return std::ranges::any_of(std::initializer_list<std::string_view>{"|->", "|=>", "##", "[*", "[+]", "[->", "@"},
                             isSpelt) ||
         !refusedSymbols(tokens, at).empty();
}

TokenSpan withoutParentheses(TokenSpan tokens) {
  while (tokens.size() > 2 && tokens[0] == "(" && afterBrackets(tokens, 0) == tokens.size())
    tokens = tokens.subspan(1, tokens.size() - 2);
  return tokens;
}

class SvaParser {
 public:
  SvaParser(TokenSpan tokens, TokenSpan clock, const SourcePosition& where)
      : tokens_(tokens), clock_(clock), where_(where) {}

  Claim run(const Tokens& disable) {
    claim_.disable = disable;
    // The clock and the condition that disables come first, perhaps inside the parentheses of a named property.
    for (bool disabled = false;;) {
      tokens_ = withoutParentheses(tokens_.subspan(std::exchange(at_, 0)));
      if (take("@")) {
        clock_ = bracketed("(");
      } else if (!disabled && take("disable")) {
        if (!(disabled = take("iff"))) unexpected();
        const TokenSpan condition = bracketed("(");
        claim_.disable.assign(condition.begin(), condition.end());
      } else {
        break;
      }
    }
    claim_.formula = property();
    if (at_ < tokens_.size()) unexpected();
    if (hasSvaOperator(claim_.disable)) fail("disable iff takes a boolean expression");
    return std::move(claim_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(where_, cause); }
  [[noreturn]] void unexpected() const {
    if (at_ >= tokens_.size()) fail("the property ends too early");
    const std::string_view symbols = refusedSymbols(tokens_, at_);
    if (isRefusedWord(tokens_[at_]) || !symbols.empty())
      fail("the SVA operator '" + (symbols.empty() ? tokens_[at_].text : std::string(symbols)) + "' is not supported");
    fail("unexpected '" + tokens_[at_].text + "' in the property");
  }
  bool take(std::string_view text) {
    const size_t length = at_ < tokens_.size() && tokens_[at_] == text ? 1
                          : spells(tokens_, at_, text)                 ? text.size()
                                                                       : 0;
    at_ += length;
    return length > 0;
  }
  TokenSpan bracketed(std::string_view opening) {
    const size_t end = afterBrackets(tokens_, at_);
    if (end < at_ + 3 || tokens_[at_] != opening || !isAny(tokens_[end - 1], {")", "]"})) unexpected();
    const size_t first = std::exchange(at_, end) + 1;
    return tokens_.subspan(first, end - first - 1);
  }
  /// Bounds the depth of the formula, and so of every walk over it.
  void countOperator() {
    if (++operators_ > Claim::maxNesting) fail("the property has more than 400 operators");
  }
  [[nodiscard]] Formula asSequence(Formula formula, const std::string& user) const {
    if (!formula.isSequence()) fail("'" + user + "' takes a sequence, not a property");
    return formula;
  }
  uint32_t literal(const char* number) { return claim_.addBound(tokenize(number, {})); }

  Formula property() {
    countOperator();
    Formula left = until();
    const bool overlaps = take("|->");
    if (!overlaps && !take("|=>")) return left;
    left = asSequence(std::move(left), overlaps ? "|->" : "|=>");
    if (!overlaps) {
      left = makeFormula(Op::Delay, std::move(left), claim_.addOperand(tokenize("1", {})));
      left.low = left.high = literal("1");
    }
    return makeFormula(Op::Implies, std::move(left), property());
  }

  Formula until() {
    Formula left = disjunction();
    for (const std::string_view word : {"until", "s_until", "until_with", "s_until_with"}) {
      if (!take(word)) continue;
      countOperator();
      Formula right = until();
      if (word.ends_with("with")) {
        if ((copied_ = 2 * copied_ + 1) > Claim::maxNesting) fail("the property is nested too deeply");
        right = makeFormula(Op::And, left, std::move(right));
      }
      return makeFormula(word[0] == 's' ? Op::Until : Op::WeakUntil, std::move(left), std::move(right));
    }
    return left;
  }

  Formula chain(std::string_view word, Op op, Formula (SvaParser::*next)()) {
    Formula left = (this->*next)();
    while (take(word)) {
      countOperator();
      left = makeFormula(op, std::move(left), (this->*next)());
    }
    return left;
  }
  Formula disjunction() { return chain("or", Op::Or, &SvaParser::conjunction); }
  Formula conjunction() { return chain("and", Op::And, &SvaParser::prefixed); }

  Formula prefixed() {
    if (take("always")) return makeFormula(Op::Always, unranged());
    if (take("s_eventually")) return makeFormula(Op::Eventually, unranged());
    if (!take("not")) return throughout();
    countOperator();
    return makeFormula(Op::Not, prefixed());
  }
  Formula unranged() {
    if (take("[")) fail("a range after always or s_eventually is not supported; use ##[a:b]");
    return property();
  }

  Formula throughout() {
    Formula left = delays();
    if (!take("throughout")) return left;
    if (left.op != Op::Operand) fail("'throughout' takes a boolean expression on its left");
    countOperator();
    return makeFormula(Op::Throughout, std::move(left), asSequence(throughout(), "throughout"));
  }

  Formula delays() {
    Formula left = spells(tokens_, at_, "##") ? delayed({Op::Delay}) : repeated();
    while (spells(tokens_, at_, "##")) left = delayed(makeFormula(Op::Delay, asSequence(std::move(left), "##")));
    return left;
  }
  Formula delayed(Formula delay) {
    countOperator();
    take("##");
    if (at_ >= tokens_.size()) unexpected();
    if (tokens_[at_] == "[") {
      readRange(delay, bracketed("["));
    } else {
      if (tokens_[at_].kind == TokenKind::Symbol && tokens_[at_] != "(") unexpected();
      size_t end = afterBrackets(tokens_, at_);
      while (end + 2 < tokens_.size() && spells(tokens_, end, "::")) end += 3;
      delay.low = delay.high = claim_.addBound(tokens_.subspan(at_, end - at_));
      at_ = end;
    }
    delay.parts.push_back(asSequence(spells(tokens_, at_, "##") ? delayed({Op::Delay}) : repeated(), "##"));
    return delay;
  }

  void readRange(Formula& formula, TokenSpan range) {
    if (range.empty()) fail("a range is empty");
    if (range.size() == 1 && isAny(range[0], {"*", "+"})) {
      formula.low = literal(range[0] == "*" ? "0" : "1");
      formula.high = Formula::unbounded;
      return;
    }
    size_t colon = 0;
    while (colon < range.size() && (range[colon] != ":" || spells(range, colon, "::")))
      colon = spells(range, colon, "::") ? colon + 2 : afterBrackets(range, colon);
    const TokenSpan high = colon < range.size() ? range.subspan(colon + 1) : range;
    if (colon == 0 || high.empty() || range[0] == "$") fail("a range needs a number on each side");
    formula.low = claim_.addBound(range.first(colon));
    formula.high = high[0] == "$" ? Formula::unbounded : claim_.addBound(high);
  }

  Formula repeated() {
    Formula formula = primary();
    const bool isGoto = spells(tokens_, at_, "[->");
    if (!isGoto && !spells(tokens_, at_, "[*") && !spells(tokens_, at_, "[+]")) return formula;
    if (isGoto && formula.op != Op::Operand) fail("'[->' takes a boolean expression");
    formula = makeFormula(isGoto ? Op::Goto : Op::Repeat, asSequence(std::move(formula), "[*"));
    const TokenSpan inside = bracketed("[");
    readRange(formula, inside.subspan(isGoto ? 2 : inside.size() > 1));
    return formula;
  }

  Formula primary() {
    if (take("@")) {
      clock_ = bracketed("(");
      countOperator();
      return spells(tokens_, at_, "##") ? delayed({Op::Delay}) : primary();
    }
    for (const auto& [word, op] : {std::pair("strong", Op::Strong), std::pair("weak", Op::Weak)})
      if (take(word)) return makeFormula(op, asSequence(group(), word));
    if (at_ < tokens_.size() && tokens_[at_] == "(" &&
        hasSvaOperator(tokens_.subspan(at_, afterBrackets(tokens_, at_) - at_)))
      return group();
    const size_t first = at_;
    while (at_ < tokens_.size() && !isOperator(tokens_, at_) && !isAny(tokens_[at_], {")", "]", "}", ";", ","}))
      at_ = afterBrackets(tokens_, at_);
    if (at_ == first) unexpected();
    const TokenSpan operand = tokens_.subspan(first, at_ - first);
    if (hasSvaOperator(operand)) fail("a sequence or property is used as a value in '" + textOf(operand) + "'");
    if (splitAtCommas(withoutParentheses(operand)).size() > 1) fail("local variables in a sequence are not supported");
    useClock();
    return claim_.addOperand(withoutParentheses(operand));
  }

  Formula group() {
    if (!take("(")) unexpected();
    const TokenSpan outerClock = clock_;
    Formula inner = property();
    if (!take(")")) unexpected();
    clock_ = outerClock;
    return inner;
  }

  void useClock() {
    const TokenSpan clock = withoutParentheses(clock_);
    if (clock.empty()) return;
    const auto isPlain = [](const Token& token) { return !isAny(token, {"or", ",", "iff"}); };
    if (clock.size() < 2 || !isAny(clock[0], {"posedge", "negedge"}) || !std::ranges::all_of(clock, isPlain))
      fail("the clock of a property must be one posedge or negedge, not '" + textOf(clock) + "'");
    if (claim_.clock.empty()) claim_.clock.assign(clock.begin(), clock.end());
    if (textOf(claim_.clock) != textOf(clock)) fail("a property with several clocks is not supported");
  }

  TokenSpan tokens_;
  size_t at_ = 0;
  TokenSpan clock_;  // the one in force at this point
  const SourcePosition& where_;
  Claim claim_;
  size_t operators_ = 0;
  size_t copied_ = 0;
};

}  // namespace

bool hasSvaOperator(TokenSpan tokens) {
  for (size_t at = 0; at < tokens.size(); ++at)
    if (isOperator(tokens, at)) return true;
  return false;
}

Claim parseSva(TokenSpan tokens, const Tokens& clock, const Tokens& disable, const SourcePosition& where) {
  if (tokens.size() > Claim::maxTokens) throw InputError(where, "the property is too long");
  return SvaParser(tokens, clock, where).run(disable);
}

}  // namespace cohort
