// Turns a blocked cube into a strong lemma by dropping literals. When a drop fails, the state in the way may be
// blocked first (Hassan, Bradley and Somenzi, 2013), and its predecessors too (Su et al., 2025).
#pragma once
#include "engines/ic3/frames.hpp"

namespace cohort {

/// How much to spend on the states that stand in the way of a drop.
struct Effort {
  unsigned obstacles = 0;  // how many to block in a row
  unsigned queries = 0;    // for each, how many states to try to block on the way back from it

  /// More for cubes whose successors have resisted being blocked.
  static Effort forDifficulty(float difficulty);
};

class Generalizer {
 public:
  Generalizer(Stepper& stepper, Frames& frames);

  /// Most active literals first.
  [[nodiscard]] Cube byActivity(Cube cube) const;

  /// `cube` cannot be entered from the frame below `level`. Adds a lemma that covers it, as high as it holds,
  /// and returns that level.
  Level learn(Cube cube, Level level, Effort effort);

  /// With localization, lemmas may only mention these nodes.
  void restrictTo(const std::vector<bool>* visible) { visible_ = visible; }

 private:
  Cube shrink(Cube cube, Level level, Effort effort);
  bool tighten(Cube& cube, Level level, const Cube& required, Effort effort);
  bool block(const Cube& state, Level level, unsigned& queries);
  Cube predecessor();

  Stepper& stepper_;
  Frames& frames_;
  const std::vector<bool>* visible_ = nullptr;
  std::vector<double> activity_;
  double increment_ = 1;
};

}  // namespace cohort
