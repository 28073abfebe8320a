// IC3 (Bradley, 2011) for many targets at once. All targets share the frames and go through the levels together;
// each is proved as soon as the inductive part of the frames excludes it.
#pragma once
#include <queue>

#include "engines/common/assumption_order.hpp"
#include "engines/common/path.hpp"
#include "engines/ic3/generalizer.hpp"
#include "engines/ic3/internal_signals.hpp"

namespace cohort {

struct Ic3Options {
  bool internalSignals = false;
  /// Latches count as inputs until a spurious counterexample shows that they matter.
  bool localization = false;
  OrderingOptions ordering;
  unsigned repairQueries = 0;  // for each adopted lemma
};

class Ic3 final : public Engine {
 public:
  Ic3(Board& board, const LutNetwork& network, Ic3Options options);

  /// Before the first `advance`: proves what the inductive subset of these clauses can, and keeps the rest for the
  /// frames. If that proves every target, only the clauses needed are posted.
  void adoptInvariants(const std::vector<Clause>& clauses, const Budget& budget);
  /// Before the first `advance`: lemmas that are checked again, level by level, as the frames grow.
  void adoptFrames(const std::vector<FrameLemma>& frames);

  bool advance(const Budget& budget) override;
  void exportFrames(std::vector<FrameLemma>& frames) const override { frames_.exportTo(frames); }
  [[nodiscard]] SearchCounts counts() const override { return stepper_.counts(); }

 private:
  struct Obligation {
    Level level;
    uint32_t serial;
    Path path;

    /// Lowest level first, then the longest path, then the largest set of states.
    bool operator<(const Obligation& other) const {
      return std::tuple(other.level, path->length, other.path->step.state.size(), serial) <
             std::tuple(level, other.path->length, path->step.state.size(), other.serial);
    }
  };

  void enqueue(Path path, size_t level);
  Path makePath(LiftedStep step, Path from);
  void workOnObligation();
  void reachInitialState(const Path& path);
  void refine(const Path& path, const Trace& trace);
  void startLevel();
  bool findTargetState();
  void finishLevel();
  void proveExcludedTargets();

  Board& board_;
  Ic3Options options_;
  std::unique_ptr<InternalSignals> signals_;
  Stepper stepper_;
  Frames frames_;
  Generalizer generalizer_;
  AssumptionOrder order_;
  std::priority_queue<Obligation> obligations_;
  uint32_t serial_ = 0;
  std::vector<size_t> unblocked_;  // targets that may still be in the top frame
  std::vector<bool> visible_;
  uint64_t nextPromotion_ = 0;
  Origin origin_ = Origin::Solved;
};

}  // namespace cohort
