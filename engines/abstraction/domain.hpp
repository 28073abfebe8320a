// An abstract domain: how the reachability graph approximates sets of states. The graph itself knows none of them.
#pragma once
#include <set>

#include "engines/abstraction/objective.hpp"

namespace cohort::cfa {

/// The states that are at the start of a block, with the goal automaton in one state.
struct Region {
  uint32_t block = 0;
  uint32_t state = 0;
  Lit data = trueLit;
};

/// What the graph has already for a block and a state.
struct Known {
  std::set<Lit> members;
  Lit any = falseLit;
};

class Domain {
 public:
  virtual ~Domain() = default;

  /// Abstract states that, with those known at the move's end, hold all that it leads to. May throw Interrupted.
  virtual std::vector<Lit> successors(const Objective& objective, const Region& from, const Move& move,
                                      const Known& known, const Budget& budget) = 0;
  /// Becomes precise enough to tell these conditions, as far as it can. Returns whether anything changed.
  virtual bool refine(std::span<const Term> conditions) = 0;
  /// The objective is about to change. It may forget what it was refined with, but not what its states mean.
  virtual void changeTargets() = 0;
  /// What it was refined with, as far as that still counts.
  [[nodiscard]] virtual std::vector<Term> precision() const = 0;
};

enum class PredicateAbstraction : uint8_t {
  Boolean,   // the strongest Boolean combination of the predicates
  Cartesian  // the strongest conjunction
};

std::unique_ptr<Domain> makePredicateDomain(Workspace& workspace, PredicateAbstraction abstraction);

/// Tracks the values of the variables that refinement names, wherever they are constants.
std::unique_ptr<Domain> makeValueDomain(Workspace& workspace);

}  // namespace cohort::cfa
