#include "core/rtl/assertion_marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/hash.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr int maxNesting = 1000;

/// The index just past the statement or module item that starts at `at`.
size_t afterStatement(const Tokens& tokens, size_t at, int nesting = 0) {
  for (; at < tokens.size() && nesting < maxNesting; at = afterBrackets(tokens, at)) {
    if (tokens[at] == ";") return at + 1;
    if (tokens[at] == "if") {
      at = afterStatement(tokens, afterBrackets(tokens, at + 1), nesting + 1);
      return at < tokens.size() && tokens[at] == "else" ? afterStatement(tokens, at + 1, nesting + 1) : at;
    }
    if (!isAny(tokens[at], {"begin", "case", "casez", "casex", "task", "function"})) continue;
    for (int depth = 0; at < tokens.size(); ++at) {
      depth += isAny(tokens[at], {"begin", "case", "casez", "casex", "task", "function"});
      depth -= isAny(tokens[at], {"end", "endcase", "endtask", "endfunction"});
      if (depth == 0) return at + 1;
    }
  }
  return tokens.size();
}

/// `name :` before an assertion is its label, unless it names a block or is the selector of a case item.
bool hasLabel(const Tokens& before, bool inCaseItemPosition) {
  const size_t size = before.size();
  if (size >= 4 && before[size - 3] == ":" && before[size - 4] == ":") return false;
  return size >= 3 && before[size - 1] == ":" && before[size - 2].kind == TokenKind::Name && !inCaseItemPosition &&
         !isAny(before[size - 2], {"default", "begin"}) &&
         (before[size - 3].kind == TokenKind::Name || isAny(before[size - 3], {";", ")", "*", ":"}));
}

/// Whether the innermost open construct is a case statement in which no item has begun since the last one ended.
bool startsCaseItem(const Tokens& before) {
  int depth = 0;
  bool sawItemEnd = false;
  for (size_t at = before.size() - std::min<size_t>(before.size(), 2); at-- > 0;) {
    const Token& token = before[at];
    if (depth == 0 && !sawItemEnd && isAny(token, {":", "if", "else"})) return false;
    sawItemEnd |= isAny(token, {";", "end", "endcase"});
    depth += isAny(token, {"end", "endcase"});
    if (isAny(token, {"begin", "case", "casez", "casex"}) && depth-- == 0) return token != "begin";
  }
  return false;
}

/// Such as `assert_count_3fa1`: the keyword, the first signal and a hash of the text, none of which an edit elsewhere
/// moves.
std::string labelFromText(const Tokens& tokens, size_t keyword, size_t end) {
  std::string text;
  std::string signal;
  for (size_t at = keyword + 1; at < end; ++at) {
    text += tokens[at].text;
    if (signal.empty() && isIdentifier(tokens[at].text) && tokens[at] != "property") signal = "_" + tokens[at].text;
  }
  return fmt::format("{}{}_{:04x}", tokens[keyword].text, signal, hash64(text) >> 48);
}

void refuseTemporal(const Tokens& tokens, size_t first, size_t end, const Preprocessed& source) {
  for (size_t at = first; at + 2 < end; ++at) {
    const std::string three = tokens[at].text + tokens[at + 1].text + tokens[at + 2].text;
    if (three == "|->" || three == "|=>" || three.starts_with("##") || three.starts_with("[*") ||
        isAny(tokens[at], {"@", "disable", "s_eventually", "eventually", "until", "throughout"}))
      throw InputError(
          source.position(tokens[at]),
          "temporal and clocked SVA properties are not supported; use an immediate assertion in an always block");
  }
}

}  // namespace

std::vector<AssertionSite> markAssertions(Tokens& module, const Preprocessed& source) {
  std::vector<AssertionSite> sites;
  Tokens out;
  size_t repeatedUntil = 0;
  size_t proceduralUntil = 0;
  for (size_t at = 0; at < module.size(); ++at) {
    const Token& keyword = module[at];
    if (at >= repeatedUntil && isAny(keyword, {"for", "while", "repeat", "foreach", "task", "function"}))
      repeatedUntil = afterStatement(module, at);
    if (isAny(keyword, {"always", "always_ff", "always_comb", "always_latch", "initial", "task", "function"}))
      proceduralUntil = afterStatement(module, at);
    size_t open = at + 1;
    while (open < module.size() && open < at + 3 && isAny(module[open], {"property", "final", "#", "0"})) ++open;
    if (!isAny(keyword, {"assert", "assume", "cover", "restrict"}) || open >= module.size() || module[open] != "(") {
      out.push_back(keyword);
      continue;
    }
    const size_t close = afterBrackets(module, open);
    refuseTemporal(module, open, close, source);
    const size_t end = afterStatement(module, close);
    if (close < module.size() && !isAny(module[close], {";", "else"}))
      throw InputError(source.position(keyword), "expected ';' after the assertion; pass actions are not supported");
    sites.push_back({labelFromText(module, at, close), source.position(keyword)});
    if (hasLabel(out, startsCaseItem(out))) {
      sites.back().label = out[out.size() - 2].text;
      out.resize(out.size() - 2);
    }
    const auto write = [&](const std::string& text) {
      for (Token& token : tokenize(text, {}))
        out.push_back({token.text, token.kind, token.spaced, false, keyword.file, keyword.line});
    };
    const bool procedural = at < proceduralUntil;
    const bool repeated = at < repeatedUntil;
    const std::string mark = fmt::format("{}{}", markPrefix, sites.size() - 1);
    const std::string statement = (keyword == "restrict" ? "assume" : keyword.text) + (procedural ? "" : " property");
    write(repeated
              ? fmt::format("{0} begin : {1} reg {1}m; {2} ({1}m == !", procedural ? "" : "if (1)", mark, statement)
              : fmt::format("{}: {}", mark, statement));
    out.insert(out.end(), module.begin() + static_cast<ptrdiff_t>(open),
               module.begin() + static_cast<ptrdiff_t>(close));
    write(repeated ? "); end" : ";");
    at = end - 1;
  }
  module = std::move(out);
  return sites;
}

}  // namespace cohort
