// A letter is an operator only where a name could not stand, so signals and parameters may be called W or S.
#include "core/temporal/ltl.hpp"

#include <optional>

namespace cohort {
namespace {

using Op = Formula::Op;

constexpr std::string_view prefixLetters = "GFXYZOH";
constexpr Op prefixOps[] = {Op::Always,        Op::Eventually, Op::Next,        Op::Yesterday,
                            Op::WeakYesterday, Op::Once,       Op::Historically};
constexpr std::string_view infixLetters = "UWRS";
constexpr Op infixOps[] = {Op::Until, Op::WeakUntil, Op::Release, Op::Since};

bool startsOperand(TokenSpan tokens, size_t at) {
  return at < tokens.size() && (tokens[at].kind != TokenKind::Symbol || isAny(tokens[at], {"(", "{", "~"}) ||
                                (tokens[at] == "!" && !spells(tokens, at, "!=")));
}

/// Several may be written as one word, as in `GF`.
bool looksLikePrefix(TokenSpan tokens, size_t at) {
  return tokens[at].text.find_first_not_of(prefixLetters) == std::string::npos && startsOperand(tokens, at + 1);
}

bool isInfix(TokenSpan tokens, size_t at) {
  if (at == 0 || tokens[at].text.size() != 1 || infixLetters.find(tokens[at].text) == std::string_view::npos)
    return false;
  const Token& before = tokens[at - 1];
  return startsOperand(tokens, at + 1) && (before.kind != TokenKind::Symbol || isAny(before, {")", "]", "}"}));
}

bool isTemporal(TokenSpan tokens) {
  for (size_t at = 0; at < tokens.size(); ++at)
    if (looksLikePrefix(tokens, at) || isInfix(tokens, at) || spells(tokens, at, "->")) return true;
  return false;
}

class LtlParser {
 public:
  explicit LtlParser(const SourcePosition& where) : where_(where) {}

  Claim run(TokenSpan tokens) {
    if (tokens.size() > Claim::maxTokens) fail("the formula is too long");
    int depth = 0;
    for (const Token& token : tokens) {
      depth += isAny(token, {"(", "[", "{"}) - isAny(token, {")", "]", "}"});
      if (depth < 0 || token == ";" || token.kind == TokenKind::Directive) fail("unexpected '" + token.text + "'");
    }
    if (depth > 0) fail("a bracket is not closed");
    claim_.formula = parse(tokens, 0);
    claim_.startsOnce = true;
    return std::move(claim_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(where_, cause); }

  /// The first position outside all brackets that fits.
  static std::optional<size_t> find(TokenSpan tokens, auto fits) {
    for (size_t at = 0; at < tokens.size(); at = afterBrackets(tokens, at))
      if (fits(at)) return at;
    return std::nullopt;
  }

  [[nodiscard]] Formula checked(Formula formula) const {
    if (formula.op >= Op::Yesterday && !formula.isCondition()) fail("a past operator cannot contain a future one");
    return formula;
  }
  static Formula implication(Formula premise, Formula conclusion) {
    return premise.isCondition() ? makeFormula(Op::Implies, std::move(premise), std::move(conclusion))
                                 : makeFormula(Op::Or, makeFormula(Op::Not, std::move(premise)), std::move(conclusion));
  }

  Formula parse(TokenSpan tokens, size_t nesting) {
    if (tokens.empty()) fail("an operand is missing");
    if (nesting > Claim::maxNesting || ++steps_ > Claim::maxTokens) fail("the formula is nested too deeply");
    if (tokens[0] == "(" && afterBrackets(tokens, 0) == tokens.size())
      return parse(tokens.subspan(1, tokens.size() - 2), nesting + 1);
    if (tokens.size() == 1 && isAny(tokens[0], {"true", "false"}))
      return claim_.addOperand(tokenize(tokens[0] == "true" ? "1" : "0", {}));
    if (!isTemporal(tokens)) return claim_.addOperand(tokens);

    const auto before = [&](size_t at) { return parse(tokens.first(at), nesting + 1); };
    const auto from = [&](size_t at) { return parse(tokens.subspan(at), nesting + 1); };
    for (const std::string_view symbols : {"<->", "->", "||", "&&", "|", "&"}) {
      // With one character it may as well be a bitwise or a reduction operator inside an operand.
      const auto at = find(tokens, [&](size_t i) {
        return spells(tokens, i, symbols) &&
               (symbols.size() > 1 ||
                (i > 0 && (tokens[i - 1].kind != TokenKind::Symbol || isAny(tokens[i - 1], {")", "]", "}"})) &&
                 !looksLikePrefix(tokens, i - 1) && isTemporal(tokens.subspan(i + 1))));
      });
      if (!at) continue;
      const size_t after = *at + symbols.size();
      Formula left = before(*at);
      Formula right = from(after);
      if (symbols == "->") return implication(std::move(left), std::move(right));
      if (symbols != "<->") return makeFormula(symbols[0] == '|' ? Op::Or : Op::And, std::move(left), std::move(right));
      Formula backward = implication(from(after), before(*at));
      return makeFormula(Op::And, implication(std::move(left), std::move(right)), std::move(backward));
    }
    if (const auto at = find(tokens, [&](size_t i) { return isInfix(tokens, i); })) {
      Formula left = before(*at);
      return checked(makeFormula(infixOps[infixLetters.find(tokens[*at].text)], std::move(left), from(*at + 1)));
    }
    if (isAny(tokens[0], {"!", "~"})) return makeFormula(Op::Not, from(1));
    if (!looksLikePrefix(tokens, 0) || nesting + tokens[0].text.size() > Claim::maxNesting)
      fail("a temporal operator is used as a value in '" + textOf(tokens) + "'");
    Formula formula = parse(tokens.subspan(1), nesting + tokens[0].text.size());
    for (auto letter = tokens[0].text.rbegin(); letter != tokens[0].text.rend(); ++letter)
      formula = checked(makeFormula(prefixOps[prefixLetters.find(*letter)], std::move(formula)));
    return formula;
  }

  const SourcePosition& where_;
  Claim claim_;
  size_t steps_ = 0;
};

}  // namespace

Claim parseLtl(TokenSpan tokens, const SourcePosition& where) { return LtlParser(where).run(tokens); }

}  // namespace cohort
