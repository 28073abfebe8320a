#pragma once
#include "core/program/automaton.hpp"

namespace cohort::cfa {

/// A C expression over the program's scalars, such as `x > 0 && queue[1].size != y`, as a Boolean term. Names are
/// looked up in `function` and then among the globals; `other::x` names a local of another function.
/// Gives `none` if a name is unknown, and then sets `unknownName`. Throws InputError if it is malformed.
Term parseCondition(Automaton& automaton, std::string_view text, const std::string& function, std::string& unknownName);

}  // namespace cohort::cfa
