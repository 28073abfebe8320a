#include "core/rtl/sva_declarations.hpp"

#include <algorithm>

#include "core/rtl/statements.hpp"
#include "core/temporal/formula.hpp"

namespace cohort {
namespace {

size_t indexOf(TokenSpan tokens, std::string_view text, size_t at = 0) {
  while (at < tokens.size() && tokens[at] != text) at = afterBrackets(tokens, at);
  return at;
}

/// A name with selects, which parentheses would keep from being selected further.
bool isPlainReference(TokenSpan tokens) {
  for (size_t at = 1; at < tokens.size(); at = afterBrackets(tokens, at)) {
    const bool isSelect = tokens[at] == "[" && at + 1 < tokens.size() && !isAny(tokens[at + 1], {"*", "-", "=", "+"});
    if (!isSelect && tokens[at] != "." && tokens[at - 1] != ".") return false;
  }
  return true;
}

}  // namespace

SvaDeclarations::SvaDeclarations(Tokens& tokens, const Preprocessed& source, const SvaDeclarations* outer)
    : source_(source), outer_(outer) {
  extract(tokens, true);
}

void SvaDeclarations::addShared(Tokens& tokens) { extract(tokens, false); }

void SvaDeclarations::fail(const Token& token, const std::string& cause) const {
  throw InputError(source_.position(token), cause);
}

void SvaDeclarations::extract(Tokens& tokens, bool scoped) {
  if (std::ranges::none_of(tokens, [](const Token& t) {
        return isAny(t, {"endproperty", "endsequence", "clocking", "iff"});
      }))
    return;
  Tokens kept;
  std::vector<std::pair<size_t, size_t>> blocks{{0, 0}};  // where each open one starts, in the tokens and declarations
  for (size_t at = 0; at < tokens.size();) {
    const Token& token = tokens[at];
    const size_t known = declarations_.size();
    const bool isDefault = token == "default" && at + 3 < tokens.size();
    if (isAny(token, {"property", "sequence"}) && at + 1 < tokens.size() && tokens[at + 1].kind == TokenKind::Name) {
      at = readNamed(tokens, at);
    } else if (token == "clocking" || (isDefault && tokens[at + 1] == "clocking")) {
      at = readClocking(tokens, at);
    } else if (isDefault && tokens[at + 1] == "disable") {
      const size_t end = std::max(afterDeclaration(tokens, at), at + 4);
      declarations_.push_back({"default disable", {}, {tokens.begin() + at + 3, tokens.begin() + end - 1}});
      at = end;
    } else {
      if (token == "begin") blocks.emplace_back(kept.size(), known);
      if (token == "end" && blocks.size() > 1) {
        for (size_t i = blocks.back().second; scoped && i < known; ++i)
          declarations_[i].end = std::min(declarations_[i].end, kept.size());
        blocks.pop_back();
      }
      kept.push_back(tokens[at++]);
    }
    for (size_t i = known; scoped && i < declarations_.size(); ++i) declarations_[i].first = blocks.back().first;
  }
  tokens = std::move(kept);
}

size_t SvaDeclarations::readNamed(TokenSpan tokens, size_t at) {
  const Token& keyword = tokens[at];
  const size_t end = indexOf(tokens, "end" + keyword.text, at);
  if (end == tokens.size()) fail(keyword, "end" + keyword.text + " is missing");
  Declaration declared{tokens[at + 1].text};
  Tokens type;
  for (const Tokens& formal : splitAtCommas(insideBrackets(tokens, at + 2))) {
    const size_t equals = indexOf(formal, "=");
    if (equals == 0) continue;
    if (formal[0] == "local" || formal[equals - 1].kind != TokenKind::Name)
      fail(keyword, "the argument '" + textOf(formal) + "' is not supported");
    // A type also applies to the names that follow it.
    if (equals > 1) type.assign(formal.begin(), formal.begin() + equals - 1);
    declared.formals.push_back(
        {formal[equals - 1].text, type, {formal.begin() + std::min(equals + 1, formal.size()), formal.end()}});
  }
  const size_t body = afterDeclaration(tokens, at);
  if (body >= end) fail(keyword, "the " + keyword.text + " " + declared.name + " is empty");
  const size_t bodyEnd = std::min(indexOf(tokens, ";", body), end);
  if (bodyEnd + 1 < end) fail(keyword, "local variables in a " + keyword.text + " are not supported");
  declared.body.assign(tokens.begin() + body, tokens.begin() + bodyEnd);
  declarations_.push_back(std::move(declared));
  return afterEndLabel(tokens, end + 1);
}

size_t SvaDeclarations::readClocking(TokenSpan tokens, size_t at) {
  const bool isDefault = tokens[at] == "default";
  const size_t name = at + 1 + isDefault;
  const size_t end = afterDeclaration(tokens, at);
  const size_t event = indexOf(tokens.first(end), "@", at);
  if (event == end && isDefault) {
    declarations_.push_back({"default clocking", {}, {tokens[name]}});
    return end;
  }
  if (event + 1 >= end || end == tokens.size() || tokens[end] != "endclocking")
    fail(tokens[at], "a clocking block may name a clock and nothing else");
  const TokenSpan clock = insideBrackets(tokens, event + 1);
  if (event > name) declarations_.push_back({tokens[name].text, {}, {clock.begin(), clock.end()}});
  if (isDefault) declarations_.push_back({"default clocking", {}, {clock.begin(), clock.end()}});
  return afterEndLabel(tokens, end + 1);
}

const SvaDeclarations::Declaration* SvaDeclarations::find(std::string_view name, size_t at) const {
  const Declaration* innermost = nullptr;
  for (const Declaration& declared : declarations_) {
    if (declared.name != name || at < declared.first || at >= declared.end) continue;
    if (innermost && declared.first == innermost->first && textOf(declared.body) != textOf(innermost->body) &&
        !declared.body.empty())
      fail(declared.body[0], "'" + declared.name + "' is declared twice");
    if (!innermost || declared.first > innermost->first) innermost = &declared;
  }
  return innermost || !outer_ ? innermost : outer_->find(name, 0);
}

TokenSpan SvaDeclarations::bodyOf(std::string_view name, size_t at) const {
  const Declaration* declared = find(name, at);
  return declared ? declared->body : TokenSpan();
}

void SvaDeclarations::appendActual(Tokens& out, const Formal& formal, TokenSpan actual, const Token& use) const {
  const std::string type = textOf(formal.type);
  const bool isVector = !type.empty() && isAny(formal.type[0], {"logic", "bit", "reg"});
  const TokenSpan range = isVector && formal.type.back() == "]" ? insideBrackets(formal.type, 1) : TokenSpan();
  const size_t colon = indexOf(range, ":");
  std::string cast;
  if (type == "int" || type == "integer") {
    cast = "$signed(32'(";
  } else if (type == "int unsigned" || (isVector && formal.type.size() == 1)) {
    cast = isVector ? "$unsigned(1'(" : "$unsigned(32'(";
  } else if (colon + 2 == range.size() && range.back() == "0" && range.size() + 3 == formal.type.size()) {
    cast = "$unsigned((" + textOf(range.first(colon)) + "+1)'(";
  } else if (!type.empty() && !isAny(formal.type[0], {"untyped", "sequence", "property", "event"})) {
    fail(use, "arguments of type '" + type + "' are not supported; leave the type out");
  }
  const bool bare = cast.empty() && isPlainReference(actual);
  if (!bare) appendAt(out, "(" + cast, use);
  appendAt(out, actual, use);
  if (!bare) appendAt(out, cast.empty() ? ")" : ")))", use);
}

Tokens SvaDeclarations::instantiate(const Declaration& declared, const Token& use, TokenSpan arguments) const {
  const std::vector<Formal>& formals = declared.formals;
  const auto positionOf = [&](const Token& name) -> size_t {
    return std::ranges::find(formals, name.text, &Formal::name) - formals.begin();
  };
  const std::vector<Tokens> given = arguments.empty() ? std::vector<Tokens>{} : splitAtCommas(arguments);
  std::vector<TokenSpan> actuals(formals.size());
  for (size_t i = 0; i < given.size(); ++i) {
    const bool byName = given[i].size() > 3 && given[i][0] == ".";
    const size_t position = byName ? positionOf(given[i][1]) : i;
    if (position >= formals.size())
      fail(use, declared.name + " has no place for the argument '" + textOf(given[i]) + "'");
    actuals[position] = byName ? insideBrackets(given[i], 2) : given[i];
  }
  Tokens out;
  appendAt(out, "(", use);
  for (size_t at = 0; at < declared.body.size() && out.size() <= Claim::maxTokens; ++at) {
    const size_t position = at > 0 && declared.body[at - 1] == "." ? formals.size() : positionOf(declared.body[at]);
    if (position == formals.size()) {
      out.push_back(declared.body[at]);
      continue;
    }
    const TokenSpan actual = actuals[position].empty() ? formals[position].fallback : actuals[position];
    if (actual.empty()) fail(use, declared.name + " needs the argument " + formals[position].name);
    appendActual(out, formals[position], actual, use);
  }
  appendAt(out, ")", use);
  return out;
}

Tokens SvaDeclarations::expand(TokenSpan property, size_t at) const {
  Tokens tokens(property.begin(), property.end());
  for (size_t i = 0, expansions = 0; i < tokens.size(); ++i) {
    const bool qualified = i >= 3 && spells(tokens, i - 2, "::");
    const Declaration* declared =
        tokens[i].kind == TokenKind::Name && (i == 0 || tokens[i - 1] != ".") ? find(tokens[i].text, at) : nullptr;
    if (!declared) continue;
    if (++expansions > Claim::maxNesting || tokens.size() > Claim::maxTokens)
      fail(property[0], declared->name + " expands without end; recursive properties are not supported");
    const bool called = i + 1 < tokens.size() && tokens[i + 1] == "(" && (i == 0 || tokens[i - 1] != "@");
    const Tokens body = instantiate(*declared, tokens[i], called ? insideBrackets(tokens, i + 1) : TokenSpan());
    const size_t end = called ? afterBrackets(tokens, i + 1) : i + 1;
    i -= qualified ? 3 : 0;
    tokens.insert(tokens.erase(tokens.begin() + i, tokens.begin() + end), body.begin(), body.end());
  }
  return tokens;
}

}  // namespace cohort
