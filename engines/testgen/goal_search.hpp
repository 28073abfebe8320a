// Puts batches of goals to the engines. Each batch is one automaton, whose monitor extends the program's circuit;
// lemmas and reachability graphs are carried from one to the next.
#pragma once
#include <set>

#include "core/program/machine.hpp"
#include "core/program/monitor.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort::cfa {

class GoalSearch {
 public:
  struct Answers {
    std::vector<TargetResult> results;  // per goal
    std::vector<Test> tests;            // per trace
  };

  /// The circuit must outlive it. `hints` are those of a similar program.
  GoalSearch(const Circuit& program, SolveOptions options, const Hints& hints);

  Answers solve(const Goals& goals, std::span<const GoalId> batch, const Budget& budget);

  /// The lemmas and predicates that the proofs needed.
  Hints hints();
  [[nodiscard]] const SearchCounts& counts() const { return counts_; }

 private:
  void keepLemmas(const Invariant& invariant);

  const Circuit& program_;
  SolveOptions options_;
  Cooperation analyses_;
  Seeds seeds_;
  std::set<Clause> learnt_;
  SearchCounts counts_;
};

}  // namespace cohort::cfa
