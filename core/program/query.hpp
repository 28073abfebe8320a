// FQL, the FShell query language (Holzer, Schallhart, Tautschnig and Veith, 2010). docs/tests.md has the grammar.
#pragma once
#include "core/program/goals.hpp"

namespace cohort::cfa {

struct Query {
  Goals goals;
  std::vector<Term> observed;             // the terms that guards refer to
  std::vector<std::string> unknownNames;  // in predicates; those are false throughout this program
};

/// Adds the predicates' terms to the program. Throws InputError.
Query parseQuery(std::string_view text, Automaton& program);

/// Throws InputError for what is wrong whatever the program.
void checkQuery(std::string_view text);

}  // namespace cohort::cfa
