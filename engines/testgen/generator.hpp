// Test generation for one program (Beyer, Holzer, Tautschnig and Veith, 2013). Known tests come first, then random
// ones, then the engines, in batches of goals; every new test is run against all open goals.
//
// A goal is unreachable if no run meets it, whatever uninitialised memory holds. It is covered only by a run that the
// test's inputs alone decide. One that is neither stays unknown.
#pragma once
#include <set>

#include "core/program/query.hpp"
#include "engines/portfolio/solve.hpp"
#include "engines/testgen/selection.hpp"

namespace cohort::cfa {

/// What other variants and earlier runs have found.
struct HeadStart {
  std::vector<Test> tests;
  Hints hints;
  std::vector<bool> unreachable;    // per goal, from a stored run with the same key; or empty
  std::set<std::string> resisting;  // goals that used up the time limit in another variant, and get only a moment
};

struct Generated {
  std::unique_ptr<GoalTable> table;
  Selection selection;
  Hints hints;
  SearchCounts counts;
  size_t indeterminate = 0;  // goals that some run meets, but none that a test decides
  std::set<std::string> resisting;
};

/// `options.secondsPerTarget` is how long a batch may go without settling a goal. When the budget is spent, the open
/// goals stay unknown.
Generated generate(const Automaton& program, const Query& query, const HeadStart& start, const SolveOptions& options,
                   const Budget& budget);

}  // namespace cohort::cfa
