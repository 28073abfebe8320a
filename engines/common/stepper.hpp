#pragma once
#include "engines/common/engine.hpp"
#include "engines/sat/lifter.hpp"

namespace cohort {

/// A gate that lemmas may mention as if it were a latch.
struct StateGate {
  Lit initial;  // the gate, in the polarity it has in every initial state
  Lit next;     // that literal one step later
};

/// The one-step questions that IC3, CAR and lemma reuse ask about sets of states.
class Stepper {
 public:
  Stepper(const LutNetwork& network, FrameNesting nesting, const std::vector<StateGate>& stateGates = {});

  [[nodiscard]] const Circuit& circuit() const { return network_.circuit(); }
  StepSolver& solver() { return *solver_; }
  [[nodiscard]] const SearchCounts& counts() const { return counts_; }
  /// For the queries that follow.
  void setBudget(const Budget& budget) { budget_ = budget; }

  [[nodiscard]] Lit next(Lit lit) const { return next_(lit); }
  [[nodiscard]] bool isInitiallyFalse(Lit lit) const { return initiallyFalse_[lit.code]; }
  [[nodiscard]] bool meetsInitialStates(const Cube& cube) const;
  [[nodiscard]] Cube initialCube() const;
  /// Whether a literal is true in the completion of the last model. Only for latches.
  [[nodiscard]] bool holdsInModel(Lit lit) const;

  /// Makes frame 0 the initial states.
  void addInitialFrame();
  LemmaId exclude(const Cube& cube, Level level) { return solver_->addLemma(negated(cube), level); }
  /// Adds the facts that other engines have posted since the last call, and says whether there were any.
  bool importFacts(const Board& board);
  /// Posts cubes that are now excluded from every frame.
  void postExcluded(Board& board, const std::vector<Cube>& cubes);

  bool satisfiable(const StepQuery& query);
  bool reaches(Lit target, Level frame) { return satisfiable({frame, {&target, 1}}); }
  /// Whether a state of the frame leads into the cube. Literals that come first are likelier to be in the core.
  bool hasPredecessor(const Cube& cube, Level frame) { return ask(cube, frame, false); }
  /// The same for states outside the cube: false means that its negation is inductive relative to the frame.
  bool isEnteredFrom(const Cube& cube, Level frame) { return ask(cube, frame, true); }

  /// After no predecessor was found: the part of the cube that has none either, in the same order.
  Cube core(const Cube& cube);
  /// The same, kept apart from the initial states.
  Cube coreOutsideInitial(const Cube& cube);
  void countCore(const Cube& core);
  /// After a satisfiable query: adds a literal to the cube that is false in the model's state, or in its successor.
  /// Returns false if there is none to add.
  bool narrowAgainstModel(Cube& cube, bool inSuccessor) const;
  /// After a predecessor was found: that state, widened.
  LiftedStep predecessor() { return lifter_.lift(solver_->model(), assumptions_); }
  LiftedStep lift(Lit target) { return lifter_.lift(solver_->model(), {&target, 1}); }

  /// The run from an initial state in `first` that takes these inputs. Open values are zero.
  [[nodiscard]] Trace traceOf(const Cube& first, const std::vector<const Cube*>& inputs) const;

 private:
  bool ask(const Cube& cube, Level frame, bool fromOutside);

  const LutNetwork& network_;
  std::unique_ptr<StepSolver> solver_;
  Lifter lifter_;
  NodeMap next_;
  std::vector<uint8_t> initiallyFalse_;
  std::vector<Lit> assumptions_;
  Clause outside_;
  Budget budget_;
  SearchCounts counts_;
  size_t factsSeen_ = 0;
};

}  // namespace cohort
