#pragma once
#include "engines/common/cubes.hpp"
#include "engines/common/stepper.hpp"

namespace cohort {

/// IC3's frames. A lemma is kept, as the cube it excludes, at the highest level where it is known to hold.
class Frames {
 public:
  explicit Frames(Stepper& stepper);

  /// The frame in which targets are being blocked. Lemmas may lie one above it.
  [[nodiscard]] Level top() const { return static_cast<Level>(levels_.size() - 2); }
  void extend() { levels_.emplace_back(); }

  /// The cube is sorted. Weaker lemmas up to that level are dropped.
  void add(const Cube& cube, Level level);
  /// A lemma from another circuit or run, where it held up to `formerLevel`. It starts in frame 0, and propagation
  /// takes it as far as it still holds. If it stops short, `repairQueries` are spent on a weaker one that goes on.
  void adopt(const Cube& cube, Level formerLevel, unsigned repairQueries);
  /// Takes a lemma that is in the solver already.
  void addInvariant(Cube cube, LemmaId lemma) { invariant_.add(std::move(cube), lemma); }

  /// The highest level, `from` or above, with a lemma that covers the sorted cube; `everyLevel` for an invariant one.
  [[nodiscard]] std::optional<Level> blockingLevel(const Cube& cube, Level from) const;
  /// A lemma of exactly this level that covers the sorted cube, or null.
  [[nodiscard]] const Cube* lemmaCovering(const Cube& cube, Level level) const;

  /// Pushes every lemma as far as it goes. Returns whether a frame has become equal to the next.
  bool propagate();
  /// Makes the inductive part of the highest level invariant, and returns it. All of it is, after a fixed point.
  std::vector<Cube> promote(bool atFixedPoint);

  void exportTo(std::vector<FrameLemma>& frames) const;

 private:
  /// The state that stopped a lemma from being pushed. While it is in the frame, trying again is pointless.
  struct Obstacle {
    Cube state;  // the latches that differ from their defaults
    size_t checkedUpTo = 0;
    bool known = false;
  };
  struct Lemma {
    Cube cube;
    Level level = 0;
    bool alive = false;
    Obstacle obstacle;
    Level formerLevel = 0;
    unsigned repairQueries = 0;
  };
  struct Arrival {
    Signature signature;  // of the literals that differ from the defaults
    LemmaId lemma;
    Level level;
  };

  void place(LemmaId lemma, Level level);
  [[nodiscard]] bool isDefault(Lit lit) const;
  bool obstacleStands(Lemma& lemma);
  void rememberObstacle(Lemma& lemma);
  void repair(LemmaId id);

  Stepper& stepper_;
  std::vector<Lemma> lemmas_;  // by the solver's id
  std::vector<CubeList> levels_;
  CubeList invariant_;
  std::vector<Arrival> arrivals_;  // every strengthening of a frame, in order
  bool onlyLatches_ = true;
};

}  // namespace cohort
