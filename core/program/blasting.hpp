#pragma once
#include "core/circuit/aig.hpp"
#include "core/program/terms.hpp"

namespace cohort::cfa {

/// Turns terms into gates, for one assignment of words to variables.
class Blaster {
 public:
  Blaster(const Terms& terms, Aig& aig, std::function<Word(VariableId)> wordOf)
      : terms_(terms), aig_(aig), wordOf_(std::move(wordOf)) {}

  const Word& word(Term term);
  Lit lit(Term term) { return word(term)[0]; }

 private:
  Word compute(const TermNode& node);

  const Terms& terms_;
  Aig& aig_;
  std::function<Word(VariableId)> wordOf_;
  std::unordered_map<Term, Word> known_;
};

}  // namespace cohort::cfa
