// Named sequences and properties, clocking blocks and `default disable iff`. Yosys accepts none of them, or ignores
// them, so they are taken out of the text and applied here.
#pragma once
#include "core/rtl/preprocessor.hpp"

namespace cohort {

class SvaDeclarations {
 public:
  /// Takes the declarations out of `tokens`. Those of `outer` are visible too; it may be null.
  SvaDeclarations(Tokens& tokens, const Preprocessed& source, const SvaDeclarations* outer);
  /// Takes further ones, which are visible everywhere.
  void addShared(Tokens& tokens);

  /// `at` is an index into the remaining tokens.
  [[nodiscard]] Tokens expand(TokenSpan property, size_t at) const;
  [[nodiscard]] Tokens defaultClock(size_t at) const { return expand(bodyOf("default clocking", at), at); }
  [[nodiscard]] Tokens defaultDisable(size_t at) const { return expand(bodyOf("default disable", at), at); }

 private:
  struct Formal {
    std::string name;
    Tokens type;
    Tokens fallback;
  };
  struct Declaration {
    std::string name;
    std::vector<Formal> formals;
    Tokens body;
    size_t first = 0;  // the tokens of the block that it is declared in
    size_t end = SIZE_MAX;
  };

  [[noreturn]] void fail(const Token& token, const std::string& cause) const;
  void extract(Tokens& tokens, bool scoped);
  size_t readNamed(TokenSpan tokens, size_t at);
  size_t readClocking(TokenSpan tokens, size_t at);
  [[nodiscard]] const Declaration* find(std::string_view name, size_t at) const;
  [[nodiscard]] TokenSpan bodyOf(std::string_view name, size_t at) const;
  [[nodiscard]] Tokens instantiate(const Declaration& declared, const Token& use, TokenSpan arguments) const;
  void appendActual(Tokens& out, const Formal& formal, TokenSpan actual, const Token& use) const;

  const Preprocessed& source_;
  const SvaDeclarations* outer_;
  std::vector<Declaration> declarations_;
};

}  // namespace cohort
