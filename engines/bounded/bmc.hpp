#pragma once
#include "engines/common/engine.hpp"
#include "engines/sat/unroller.hpp"

namespace cohort {

/// Bounded model checking (Biere, Cimatti, Clarke and Zhu, 1999): one step deeper at a time, all targets together.
class Bmc final : public Engine {
 public:
  Bmc(Board& board, const LutNetwork& network);
  bool advance(const Budget& budget) override;

 private:
  Board& board_;
  Unroller runs_;
  size_t step_ = 0;
};

}  // namespace cohort
