#pragma once
#include "engines/common/engine.hpp"
#include "engines/sat/unroller.hpp"

namespace cohort {

/// k-induction (Sheeran, Singh and Stålmarck, 2000) on all open targets as a group. A member that fails the step is
/// dropped and the rest try again. The base case is whatever depth other engines have posted.
class Induction final : public Engine {
 public:
  Induction(Board& board, const LutNetwork& network);
  bool advance(const Budget& budget) override;

 private:
  void deepen();
  void importFacts();
  bool checkGroup(const Budget& budget);

  Board& board_;
  const LutNetwork& network_;
  Unroller runs_;
  size_t depth_ = 0;
  std::vector<size_t> group_;
  std::vector<Clause> facts_;
  size_t factsSeen_ = 0;
};

}  // namespace cohort
