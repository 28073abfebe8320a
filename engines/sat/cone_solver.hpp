// A CDCL solver for the millions of small queries of IC3 and CAR. Three things set it apart.
//
// One solver serves all frames. Each lemma has a level, a learnt clause takes the lowest level it was derived from,
// and propagation skips what is not in the frame. Pushing a lemma changes a number.
//
// Propagation stays inside the cones of the query. Each gate has a mask of the roots that depend on it, and a clause
// whose mask misses the query's is skipped (the domain restriction of GipSAT, Su et al. 2025, without a traversal).
//
// It stops early. It decides only to justify an assigned gate or to satisfy a lemma. Open latches count as having
// their initial values, which satisfy nearly every lemma, so each lemma is anchored at one such literal and is looked
// at only when that latch takes the other value.
//
// cone_solver.cpp keeps the clauses, cone_search.cpp searches and cone_decide.cpp chooses decisions.
#pragma once
#include "engines/sat/activity_heap.hpp"
#include "engines/sat/step_solver.hpp"

namespace cohort {

class ConeSolver final : public StepSolver {
 public:
  ConeSolver(const LutNetwork& network, FrameNesting nesting);

  LemmaId addLemma(std::span<const Lit> clause, Level level) override;
  void moveLemma(LemmaId lemma, Level level) override;
  void removeLemma(LemmaId lemma) override;
  bool satisfiable(const StepQuery& query, const Budget& budget) override;
  [[nodiscard]] PartialModel model() const override { return values_; }
  [[nodiscard]] bool inCore(Lit assumption) const override { return coreStamp_[assumption.code] == queries_; }
  [[nodiscard]] std::span<const LemmaId> usedLemmas() const override { return usedLemmas_; }

 private:
  using ClauseRef = uint32_t;
  using Mask = uint64_t;
  static constexpr ClauseRef noClause = 0x7fffffff;
  static constexpr ClauseRef binaryFlag = 0x80000000;
  static constexpr unsigned maskBits = 48;
  static constexpr Mask allCones = (Mask{1} << maskBits) - 1;
  static constexpr Mask assumptionCone = Mask{1} << (maskBits - 1);
  /// The mask of clauses that last for one query. Propagation at the root, whose results are for good, leaves it out.
  static constexpr Mask temporaryCone = Mask{1} << (maskBits - 2);

  enum class Kind : uint8_t { Gate, Lemma, Learnt, Derived, Temporary, Removed };

  /// Its literals follow it in the arena; the first two are watched.
  struct Header {
    uint32_t size;
    Level level;
    Kind kind;
    uint32_t note;  // a lemma's id, a derivation's number, or when a learnt clause was last used

    Lit* begin() { return reinterpret_cast<Lit*>(this + 1); }
    Lit* end() { return begin() + size; }
  };
  static constexpr size_t headerWords = sizeof(Header) / sizeof(uint32_t);

  struct Watch {
    Lit blocker;
    ClauseRef clause;  // with binaryFlag
    uint64_t filter;   // the level above the cone mask
  };
  struct Variable {
    ClauseRef reason = noClause;
    uint32_t depth = 0;  // the decision level
  };
  struct Lemma {
    ClauseRef clause = noClause;
    uint32_t usedIn = 0;
    Level level = 0;
    bool isPremise = false;  // of some derivation
  };
  /// What a clause learnt at `trialLevel` rests on: lemmas (even numbers) and earlier derivations (odd ones).
  struct Derivation {
    ClauseRef clause = noClause;
    uint32_t usedIn = 0;
    bool withdrawn = false;
    std::vector<uint32_t> premises;
  };
  struct Anchor {
    LemmaId lemma;
    Lit satisfiedBy;  // a literal that was true at the last look
  };
  /// How far justification had come when a decision was made.
  struct Checkpoint {
    uint32_t trail = 0;
    uint32_t rootGates = 0;
    uint32_t justified = 0;
    uint32_t unanchored = 0;
  };

  Header& header(ClauseRef clause) { return *reinterpret_cast<Header*>(&arena_[clause]); }
  [[nodiscard]] int8_t value(Lit lit) const { return values_[lit.code]; }
  [[nodiscard]] uint32_t depth() const { return static_cast<uint32_t>(decisions_.size()); }
  [[nodiscard]] bool inFrame(Level level) const {
    return level >= frame_ && (level <= frameEnd_ || level == everyLevel);
  }

  void computeCones();
  [[nodiscard]] Mask coneOf(Lit lit) const;
  ClauseRef allocate(std::span<const Lit> lits, Level level, Kind kind, uint32_t note);
  void watch(ClauseRef clause, Mask cones);
  void attach(ClauseRef clause);
  void detach(ClauseRef clause);
  void release(ClauseRef clause);
  void install(ClauseRef clause);
  void anchor(LemmaId lemma);
  void finishQuery();
  void settleRoot();
  void tidy();
  void leaveTrial(LemmaId lemma);
  void withdrawDerivations();

  void assign(Lit lit, ClauseRef reason);
  void openLevel();
  void backtrack(uint32_t target);
  ClauseRef propagate();
  ClauseRef assertUnits();
  void noteUse(ClauseRef clause);
  void analyze(ClauseRef conflict);
  bool isRedundant(Lit lit);
  void learn();
  void explain(ClauseRef conflict, Lit failedAssumption);
  void traceUsedLemmas();
  bool search(std::span<const Lit> assumptions, const Budget& budget);

  Lit nextDecision();
  Lit justifyGate(Lit lit);
  Lit satisfyAnchored(uint32_t latch);
  Lit satisfyClause(ClauseRef clause, bool byInitialValues);

  const LutNetwork& network_;
  FrameNesting nesting_;

  std::vector<uint32_t> arena_;
  std::vector<std::vector<Watch>> watches_;  // per literal, looked at when it becomes false
  std::vector<ClauseRef> definitions_;       // per node, where its defining clauses start
  std::vector<Lemma> lemmas_;
  std::vector<ClauseRef> units_;  // unit clauses that are not in every frame
  std::vector<ClauseRef> learnts_;
  std::vector<ClauseRef> temporaries_;
  std::vector<Derivation> derivations_;
  size_t derivedClauses_ = 0;
  bool premiseWithdrawn_ = false;
  std::vector<std::vector<Anchor>> anchors_;  // per latch
  std::vector<LemmaId> unanchored_;
  size_t wastedWords_ = 0;
  size_t learntLimit_ = 1000;
  bool contradictory_ = false;

  std::vector<Mask> cones_;     // per node, the roots that depend on it
  std::vector<Mask> rootCone_;  // per node, one such root
  Mask alwaysNeeded_ = 0;
  std::vector<uint8_t> byDefault_;  // per literal, whether it is true of an open latch

  std::vector<int8_t> values_;
  std::vector<Variable> variables_;
  std::vector<uint8_t> phases_;
  std::vector<Lit> trail_;
  std::vector<Checkpoint> decisions_;
  std::vector<Lit> rootGates_;  // gates that are fixed in every query but do not follow from their operands
  uint32_t propagated_ = 0;
  uint32_t settled_ = 0;  // the part of the root trail that `settleRoot` has seen
  Checkpoint progress_;

  Level frame_ = everyLevel;
  Level frameEnd_ = everyLevel;
  Mask domain_ = allCones;
  ClauseRef queryClause_ = noClause;
  uint32_t queries_ = 0;
  uint32_t conflicts_ = 0;
  uint32_t queryConflicts_ = 0;
  std::vector<uint32_t> coreStamp_;
  std::vector<LemmaId> usedLemmas_;

  ActivityHeap activity_;
  std::vector<uint32_t> bumpedIn_;
  std::vector<uint8_t> seen_;
  std::vector<Lit> learnt_;
  std::vector<Lit> marked_;
  std::vector<uint32_t> premises_;
  Level learntLevel_ = everyLevel;
  bool learntIsTemporary_ = false;
};

}  // namespace cohort
