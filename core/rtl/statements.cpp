#include "core/rtl/statements.hpp"

#include <algorithm>

namespace cohort {
namespace {

constexpr int maxNesting = 1000;

bool opensBlock(const Token& token) { return isAny(token, {"begin", "case", "casez", "casex", "task", "function"}); }

size_t afterNested(TokenSpan tokens, size_t at, int nesting) {
  for (; at < tokens.size() && nesting < maxNesting; at = afterBrackets(tokens, at)) {
    if (tokens[at] == ";") return at + 1;
    if (tokens[at] == "if") {
      at = afterNested(tokens, afterBrackets(tokens, at + 1), nesting + 1);
      if (at >= tokens.size() || tokens[at] != "else") return at;
      continue;
    }
    if (!opensBlock(tokens[at])) continue;
    for (int depth = 0; at < tokens.size(); ++at) {
      depth += opensBlock(tokens[at]) - isAny(tokens[at], {"end", "endcase", "endtask", "endfunction"});
      if (depth == 0) return afterEndLabel(tokens, at + 1);
    }
  }
  return tokens.size();
}

}  // namespace

size_t afterStatement(TokenSpan tokens, size_t at) { return afterNested(tokens, at, 0); }

size_t afterDeclaration(TokenSpan tokens, size_t at) {
  while (at < tokens.size() && tokens[at] != ";") at = afterBrackets(tokens, at);
  return std::min(at + 1, tokens.size());
}

size_t afterModuleHeader(TokenSpan module) {
  const auto isImport = [&](size_t at) { return at < module.size() && module[at] == "import"; };
  size_t at = module.size() > 2 && isAny(module[1], {"automatic", "static"}) ? 3 : 2;
  while (isImport(at)) at = afterDeclaration(module, at);
  return afterDeclaration(module, at);
}

size_t afterEndLabel(TokenSpan tokens, size_t at) { return at + 1 < tokens.size() && tokens[at] == ":" ? at + 2 : at; }

TokenSpan insideBrackets(TokenSpan tokens, size_t open) {
  const size_t end = afterBrackets(tokens, open);
  return end < open + 2 ? TokenSpan() : tokens.subspan(open + 1, end - open - 2);
}

void declareWire(Tokens& module, std::string_view name) {
  Tokens declaration;
  appendAt(declaration, "wire " + std::string(name) + ";", module[0]);
  module.insert(module.begin() + afterModuleHeader(module), declaration.begin(), declaration.end());
}

void appendAt(Tokens& out, TokenSpan tokens, const Token& place) {
  for (const Token& token : tokens)
    out.push_back({token.text, token.kind, token.spaced || &token == tokens.data(), false, place.file, place.line});
}

void appendAt(Tokens& out, std::string_view text, const Token& place) { appendAt(out, tokenize(text, {}), place); }

}  // namespace cohort
