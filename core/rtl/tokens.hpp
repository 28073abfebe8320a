#pragma once
#include <cstdint>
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

/// Splits Verilog text, dropping comments and with them every synthesis pragma.
Tokens tokenize(std::string_view text, const std::string& fileName, uint32_t file = 0);

/// The index just past the bracket that closes the one at `open`, or the number of tokens.
size_t afterBrackets(const Tokens& tokens, size_t open);

}  // namespace cohort
