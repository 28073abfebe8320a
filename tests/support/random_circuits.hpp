#pragma once
#include <array>
#include <functional>
#include <optional>

#include "core/base/hash.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

/// A circuit as plain numbers, so that it can be mutated and shrunk. Each number picks a literal among the nodes so
/// far.
struct Recipe {
  size_t inputs = 0;
  std::vector<Init> inits;
  std::vector<std::array<uint32_t, 4>> gates;  // operator and three operands
  std::vector<uint32_t> nexts;
  std::vector<std::array<uint32_t, 2>> assumptions;  // a clause each
  std::vector<std::vector<uint32_t>> targets;        // a cube each

  static Recipe random(uint64_t seed);
  [[nodiscard]] Circuit build() const;
  [[nodiscard]] Recipe mutated(Random& random) const;
  /// A smaller recipe on which `fails` is still true.
  [[nodiscard]] Recipe shrunk(const std::function<bool(const Recipe&)>& fails) const;
};

std::vector<Lit> targetsOf(const Circuit& circuit);

/// Every legal step of a small circuit, found by visiting every reachable state.
struct StateGraph {
  struct Step {
    uint32_t from;
    uint32_t to;
    uint32_t depth;            // the earliest step at which it can be taken
    std::vector<bool> values;  // of the watched literals
  };
  std::vector<Step> steps;

  StateGraph(const Circuit& circuit, const std::vector<Lit>& watched);
  [[nodiscard]] std::optional<uint32_t> earliest(size_t watchedIndex) const;
  /// Whether on some endless run every watched literal from `firstWatched` on is true infinitely often.
  [[nodiscard]] bool hasFairCycle(size_t firstWatched) const;
};

}  // namespace cohort
