#pragma once
#include "core/program/automaton.hpp"

namespace cohort::cfa {

/// Replaces each loop that counts up to a constant by a copy of its body per round, as far as the program stays small.
/// Such a loop then needs no invariant. Runs pass the same sites with the same values.
Automaton unrollCountedLoops(Automaton automaton);

}  // namespace cohort::cfa
