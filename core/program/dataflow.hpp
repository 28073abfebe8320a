#pragma once
#include "core/program/automaton.hpp"
#include "core/program/bits.hpp"

namespace cohort::cfa {

/// Replaces each read whose value is the same on every path, and drops the branches that this rules out.
/// Assignments stay, so a run still shows every variable.
void propagateConstants(Automaton& automaton);

/// The variable and the constant that a condition equates, if that is all it says; else `none` twice.
Assignment equationOf(Terms& terms, Term condition);

/// Per location, the variables whose values can reach a condition, a check, or a term that is `observed` at every site.
std::vector<Bits> liveVariables(const Automaton& automaton, std::span<const Term> observed);

/// The automaton of the runs that a test alone decides: it stops before a branch on a value that no input controls, and
/// before undefined behaviour other than overflow. Sites and inputs are the same.
Automaton determinate(const Automaton& automaton);

}  // namespace cohort::cfa
