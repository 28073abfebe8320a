#pragma once
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cohort {

enum class TokenKind : uint8_t { Name, Number, String, Directive, Symbol };

/// Operators are one token per character; `spaced` tells `& &` from `&&`.
struct Token {
  std::string text;
  TokenKind kind = TokenKind::Symbol;
  bool spaced = true;       // white space or a comment comes before it
  bool startsLine = false;  // not counting lines continued with a backslash
  uint32_t file = 0;
  uint32_t line = 0;

  bool operator==(std::string_view other) const { return text == other; }
};

using Tokens = std::vector<Token>;
using TokenSpan = std::span<const Token>;

/// Splits Verilog text, dropping comments and with them every synthesis pragma.
Tokens tokenize(std::string_view text, const std::string& fileName, uint32_t file = 0);

/// The index just past the bracket that closes the one at `open`, or the number of tokens.
size_t afterBrackets(TokenSpan tokens, size_t open);

bool isAny(const Token& token, std::initializer_list<std::string_view> texts);

/// Whether the tokens from `at` on spell an operator such as `|->`, with no space inside.
bool spells(TokenSpan tokens, size_t at, std::string_view symbols);

/// The parts between the commas that are outside all brackets.
std::vector<Tokens> splitAtCommas(TokenSpan tokens);

/// The tokens as text, with a space only where it could matter.
std::string textOf(TokenSpan tokens);

}  // namespace cohort
