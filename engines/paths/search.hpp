// Finds the runs of a C function that never end, or that meet an LTL formula, each with the condition for taking it.
#pragma once
#include "core/base/budget.hpp"
#include "core/program/machine.hpp"

namespace cohort::paths {

enum class Method : uint8_t {
  Finite,  // the path meets the formula by itself
  Equality,
  Monotonicity
};

struct PathQuery {
  std::string formula;  // LTL; empty for any run
  bool endlessOnly = false;
  /// Report all paths with up to so many rounds of loops. Otherwise, the shortest few for each loop.
  std::optional<unsigned> depth;
};

struct NamedInput {
  std::string name;
  cfa::Scalar type;
  uint64_t value;
};

struct PathFinding {
  Method method = Method::Finite;
  bool merged = false;    // the loop's branches are one transition
  std::string condition;  // in C, over the inputs; "1" if there is none
  bool assumesNoWrapping = false;
  bool readsUninitialised = false;  // so no test can make it happen
  SourcePosition position;          // of the loop, or of the last step
  std::vector<unsigned> prefixLines;
  std::vector<unsigned> loopLines;
  std::vector<NamedInput> inputs;
  std::vector<NamedInput> repeatedInputs;  // those of every round
};

struct PathReport {
  std::vector<PathFinding> findings;
  /// Every path was followed to its end, so there are no others, undefined behaviour aside.
  bool exhaustive = false;
  bool timedOut = false;
  unsigned depth = 0;  // searched in full
};

/// Every finding has been replayed on concrete values. Throws InputError for a bad formula.
PathReport findPaths(cfa::Automaton automaton, const PathQuery& query, const Budget& budget);

}  // namespace cohort::paths
