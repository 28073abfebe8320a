#pragma once
#include "core/program/automaton.hpp"
#include "core/space/project.hpp"

namespace cohort {

/// With the __VERIFIER functions and reach_error declared, on the text's first line.
std::string withPrelude(const std::string& text);

/// The automata of several programs, from one run of Clang.
std::vector<cfa::Automaton> automataOf(const std::vector<std::string>& programs, DataModel model = DataModel::Lp64);

/// Uses every kind of type, operator and statement, and no undefined behaviour but overflow. It reads `inputs` values,
/// prints a checksum, and calls reach_error if the next input equals that.
std::string randomWideProgram(uint64_t seed, size_t inputs);

/// Has few states, loops, and only Boolean inputs. Unless it `ends`, its main loop may go on for ever.
std::string randomSmallProgram(uint64_t seed, bool ends);

}  // namespace cohort
