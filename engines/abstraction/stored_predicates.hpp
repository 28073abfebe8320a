// Predicates apart from any program: variables go by their names.
#pragma once
#include "core/program/automaton.hpp"

namespace cohort::cfa {

std::string storePredicate(const Automaton& program, const Terms& terms, Term predicate);

/// Those whose variables the program has, with the same types. Damaged ones are left out.
std::vector<Term> loadPredicates(const Automaton& program, Terms& terms, std::span<const std::string> stored);

}  // namespace cohort::cfa
