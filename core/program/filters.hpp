// The lower half of FQL: its tokens, and the filters that select sites.
#pragma once
#include "core/program/automaton.hpp"
#include "core/program/bits.hpp"

namespace cohort::cfa {

class QueryText {
 public:
  explicit QueryText(std::string_view text) : text_(text) {}

  /// Letters match in either case, and only as a whole word.
  bool accept(std::string_view token);
  void expect(std::string_view token);
  std::string word();
  unsigned number(unsigned lowest, unsigned highest);
  /// What stands before the next `closing`, which is skipped.
  std::string until(char closing);
  [[nodiscard]] std::string since(size_t start) const;
  bool atEnd();
  [[noreturn]] void fail(const std::string& expected) const;

  size_t position = 0;

 private:
  void skipSpaces();
  std::string_view text_;
};

/// Throws InputError once a query is nested too deeply.
void checkNesting(unsigned depth);

/// No filter selects the end of the run.
Bits parseFilter(QueryText& text, const Automaton& program, unsigned depth);

}  // namespace cohort::cfa
