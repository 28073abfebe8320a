// The Büchi automaton of an LTL formula, which directs the search. It is read off the monitor that checking uses, so
// both agree on what a formula means.
#pragma once
#include "core/program/automaton.hpp"

namespace cohort::paths {

/// A set of letters. Bit i of a letter is the truth of atom i.
using Letters = std::vector<bool>;

struct Guide {
  struct Atom {
    cfa::Term condition = cfa::none;  // or else it is `at(...)`:
    std::vector<bool> sites;
  };
  struct Move {
    uint32_t to;
    bool accepting;
    Letters letters;
  };
  struct State {
    std::vector<Move> moves;
    bool isMet = false;       // whatever follows, the formula holds
    Letters acceptedForEver;  // as the last state of a run that ends is read
  };

  std::vector<Atom> atoms;
  std::vector<State> states;  // the first is the initial one
  std::vector<bool> isStep;   // per edge: whether the formula sees the state after it

  /// An empty formula admits every run. Throws InputError.
  Guide(cfa::Automaton& automaton, const std::string& formula);
};

}  // namespace cohort::paths
