#include "core/temporal/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

#include "core/base/error.hpp"

namespace cohort {
namespace {

bool inName(char c) { return std::isalnum(static_cast<unsigned char>(c)) || c == '_' || c == '$'; }
bool isBlank(char c) { return std::isspace(static_cast<unsigned char>(c)); }

/// The kind and length of the token that `rest` starts with; the length is 0 for a string that does not end.
std::pair<TokenKind, size_t> measure(std::string_view rest) {
  const auto runFrom = [&](size_t start, auto belongs) -> size_t {
    return std::find_if_not(rest.begin() + start, rest.end(), belongs) - rest.begin();
  };
  if (rest.starts_with("``") || rest.starts_with("`\"")) return {TokenKind::Directive, 2};
  if (rest[0] == '`') return {TokenKind::Directive, runFrom(1, inName)};
  if (rest[0] == '\\') return {TokenKind::Name, runFrom(1, [](char c) { return !isBlank(c); })};
  if (inName(rest[0]))
    return {std::isdigit(static_cast<unsigned char>(rest[0])) ? TokenKind::Number : TokenKind::Name,
            runFrom(1, inName)};
  if (rest[0] != '"') return {TokenKind::Symbol, 1};
  for (size_t at = 1; at < rest.size() && rest[at] != '\n'; at += rest[at] == '\\' ? 2 : 1)
    if (rest[at] == '"') return {TokenKind::String, at + 1};
  return {TokenKind::String, 0};
}

}  // namespace

Tokens tokenize(std::string_view text, const std::string& fileName, uint32_t file) {
  Tokens tokens;
  Token next{.startsLine = true, .file = file, .line = 1};
  while (!text.empty()) {
    size_t length = 1;
    bool skipped = true;
    if (text.starts_with("//")) {
      length = std::min(text.find('\n'), text.size());
      if (text[length - 1] == '\\' && length < text.size()) ++length;
    } else if (text.starts_with("/*")) {
      if ((length = text.find("*/", 2)) == std::string_view::npos)
        throw InputError({fileName, next.line}, "the comment does not end");
      length += 2;
    } else if (text.starts_with("\\\n")) {
      length = 2;
    } else if (isBlank(text[0])) {
      next.startsLine |= text[0] == '\n';
    } else {
      std::tie(next.kind, length) = measure(text);
      if (length == 0) throw InputError({fileName, next.line}, "the string does not end");
      next.text = text.substr(0, length);
      tokens.push_back(next);
      next.startsLine = skipped = false;
    }
    next.spaced = skipped;
    next.line += std::count(text.begin(), text.begin() + length, '\n');
    text.remove_prefix(length);
  }
  return tokens;
}

size_t afterBrackets(TokenSpan tokens, size_t open) {
  int depth = 0;
  for (size_t at = open; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    depth += (token == "(" || token == "[" || token == "{") - (token == ")" || token == "]" || token == "}");
    if (depth <= 0) return at + 1;
  }
  return tokens.size();
}

bool isAny(const Token& token, std::initializer_list<std::string_view> texts) {
  return std::find(texts.begin(), texts.end(), token.text) != texts.end();
}

bool spells(TokenSpan tokens, size_t at, std::string_view symbols) {
  for (size_t i = 0; i < symbols.size(); ++i)
    if (at + i >= tokens.size() || tokens[at + i] != symbols.substr(i, 1) || (i > 0 && tokens[at + i].spaced))
      return false;
  return true;
}

std::vector<Tokens> splitAtCommas(TokenSpan tokens) {
  std::vector<Tokens> parts(1);
  for (size_t at = 0; at < tokens.size();) {
    const size_t next = afterBrackets(tokens, at);
    if (tokens[at] == ",") parts.emplace_back();
    for (at += tokens[at] == ","; at < next; ++at) parts.back().push_back(tokens[at]);
  }
  return parts;
}

std::string textOf(TokenSpan tokens) {
  std::string text;
  for (size_t at = 0; at < tokens.size(); ++at) {
    const bool sameKind = at && (tokens[at].kind == TokenKind::Symbol) == (tokens[at - 1].kind == TokenKind::Symbol);
    if (at && tokens[at].spaced && (sameKind || tokens[at - 1].text[0] == '\\')) text += ' ';
    text += tokens[at].text;
  }
  return text;
}

}  // namespace cohort
