#pragma once
#include "engines/bounded/random_walk.hpp"
#include "engines/common/engine.hpp"

namespace cohort {

/// Looks for targets by simulation: first along known traces, then in random runs of growing length.
class Simulation final : public Engine {
 public:
  explicit Simulation(Board& board);

  /// Plays the traces, 64 at a time, each followed by a few random steps.
  void replay(std::span<const Trace> traces, const Budget& budget);
  void runRandomly(size_t steps, const Budget& budget);
  bool advance(const Budget& budget) override;

  /// Whether the clause over latches was true in the states sampled by `replay` and `runRandomly`.
  [[nodiscard]] bool heldSoFar(const Clause& clause) const;

 private:
  void step(Lanes scripted, bool sample);

  Board& board_;
  RandomWalk walk_;
  std::vector<size_t> open_;
  std::vector<std::vector<Lanes>> samples_;  // per latch
  size_t stepsLeft_ = 0;
  size_t episodes_ = 0;
};

}  // namespace cohort
