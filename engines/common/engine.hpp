#pragma once
#include "core/circuit/hints.hpp"
#include "engines/common/board.hpp"

namespace cohort {

struct SearchCounts {
  uint64_t queries = 0;
  uint64_t cores = 0;
  uint64_t coreLiterals = 0;
  uint64_t graphNodes = 0;
  uint64_t refinements = 0;

  SearchCounts& operator+=(const SearchCounts& other) {
    queries += other.queries;
    cores += other.cores;
    coreLiterals += other.coreLiterals;
    graphNodes += other.graphNodes;
    refinements += other.refinements;
    return *this;
  }
};

/// A resumable search that works on the open targets of a board.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Works until the budget is spent, or throws Interrupted; either way it can go on later.
  /// Returns false when it has nothing more to try.
  virtual bool advance(const Budget& budget) = 0;

  /// What a later run could start from.
  virtual void exportFrames(std::vector<FrameLemma>& /*frames*/) const {}
  [[nodiscard]] virtual SearchCounts counts() const { return {}; }
};

}  // namespace cohort
