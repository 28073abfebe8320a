// Complementary approximate reachability (Li, Zhu, Zhang, Pu and Vardi, 2017). Like IC3 it keeps frames that
// over-approximate, but they are not nested, and it keeps every state it has found and tries it again in each round.
//
// Forward, frame 0 is the initial states and frame i + 1 covers the successors of frame i; found states lead to a
// target. Backward, frame 0 covers the targets and frame i + 1 the predecessors of frame i; found states are
// reachable. Backward CAR is above all a way to find deep bugs.
#pragma once
#include "engines/common/assumption_order.hpp"
#include "engines/common/cubes.hpp"
#include "engines/common/path.hpp"
#include "engines/common/stepper.hpp"

namespace cohort {

enum class Direction : uint8_t { Forward, Backward };

struct CarOptions {
  Direction direction = Direction::Backward;
  OrderingOptions ordering{true, true};
  unsigned repairQueries = 0;  // for each adopted lemma
};

class Car final : public Engine {
 public:
  Car(Board& board, const LutNetwork& network, CarOptions options);

  /// Before the first `advance`: lemmas that are checked again when their frame is opened.
  void adoptFrames(const std::vector<FrameLemma>& frames);

  bool advance(const Budget& budget) override;
  void exportFrames(std::vector<FrameLemma>& frames) const override;
  [[nodiscard]] SearchCounts counts() const override { return stepper_.counts(); }

 private:
  /// To show that the path's states are not in the frame.
  struct Task {
    Path path;
    size_t frame;
  };
  enum class Phase : uint8_t { Seed, Revisit };

  [[nodiscard]] bool isForward() const { return options_.direction == Direction::Forward; }
  [[nodiscard]] FrameKind kind() const { return isForward() ? FrameKind::CarForward : FrameKind::CarBackward; }
  [[nodiscard]] size_t top() const { return frames_.size() - 1; }
  [[nodiscard]] bool isExcluded(const Cube& state, size_t frame) const;

  bool isSupported(const Cube& cube, size_t frame);
  Cube core(const Cube& cube);
  void exclude(Cube cube, size_t frame);
  void learn(const Cube& ordered, size_t frame);
  Path successorOf(const Path& path);
  bool refreshTargets();
  void report(const Path& path);
  void workOnTask();
  bool findRoot();
  void seedTopFrame();
  void pushLemmas();
  void finishRound(const Budget& budget);

  Board& board_;
  CarOptions options_;
  Stepper stepper_;
  AssumptionOrder order_;
  Simulator simulator_;
  std::vector<CubeList> frames_;
  std::vector<Path> found_;
  size_t foundLiterals_ = 0;
  std::vector<Task> tasks_;
  std::vector<std::vector<Cube>> seeds_;  // per frame
  Clause openTargets_;
  Phase phase_ = Phase::Seed;
  size_t revisit_ = 0;
  uint64_t nextConvergenceCheck_ = 0;
  Origin origin_ = Origin::Solved;
};

}  // namespace cohort
