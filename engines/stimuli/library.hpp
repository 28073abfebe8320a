// The tests of a family of circuits. A test gives values by name, so it runs on any variant and on any later version:
// an input that it does not name is 0.
#pragma once
#include <deque>

#include "engines/portfolio/solve.hpp"
#include "engines/reuse/matching.hpp"
#include "engines/stimuli/coverage.hpp"

namespace cohort::stimuli {

/// A test as one variant uses it.
struct Use {
  size_t test;  // its number in the suite, from 0
  Trace trace;  // as far as its last hit
  Hits hits;
};

class Library {
 public:
  /// Starts from what `save` gave in an earlier run, if that is intact.
  explicit Library(const std::string& saved);

  /// Settles the circuit's covers: with the tests so far, and then with the engines, whose traces become tests.
  /// `related` has lemmas that may help. Adds the numbers of the tests that it needed to `needed`.
  std::vector<TargetResult> cover(const Circuit& circuit, const Hints& related, const SolveOptions& options,
                                  const Budget& budget, std::vector<size_t>& needed);

  /// Once every circuit is covered: few tests for this one, if possible among those that others use already. Each has
  /// passed the certifier.
  std::vector<Use> choose(const Circuit& circuit, const std::vector<size_t>& needed);

  /// Of the tests that were chosen.
  [[nodiscard]] std::string save() const;
  /// How many of those are from the earlier run.
  [[nodiscard]] size_t keptTests() const { return std::distance(suite_.begin(), suite_.lower_bound(earlier_)); }

 private:
  /// The recently useful ones, and `more`.
  [[nodiscard]] std::vector<size_t> candidates(const std::vector<size_t>& more) const;
  [[nodiscard]] std::vector<Trace> tracesOf(const std::vector<size_t>& tests, const HintMatcher& matcher) const;

  std::vector<Hints> tests_;        // one trace each
  std::vector<size_t> lastUseful_;  // per test, in calls so far
  size_t earlier_ = 0;
  size_t calls_ = 0;
  std::map<size_t, size_t> suite_;  // the chosen tests, with their numbers
  std::deque<Hints> lemmas_;        // of the last few circuits
};

}  // namespace cohort::stimuli
