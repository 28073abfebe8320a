// Queries about one step of a circuit: its gates, its assumptions and the lemmas of one frame.
#pragma once
#include <memory>

#include "core/base/budget.hpp"
#include "engines/sat/lut_network.hpp"

namespace cohort {

using Level = uint16_t;
using LemmaId = uint32_t;

/// A lemma at this level is part of every frame, for good.
inline constexpr Level everyLevel = 0xffff;
/// For lemmas that may be withdrawn. Queries at this level report the lemmas they used.
/// No query at a lower level may run while a lemma is here.
inline constexpr Level trialLevel = 0xfffe;
inline constexpr Level highestFrame = 0xfff0;

enum class FrameNesting : uint8_t {
  Nested,   // frame i has the lemmas of level i and above, as in IC3
  Separate  // frame i has those of level i alone, as in CAR
};

struct StepQuery {
  Level frame = everyLevel;
  std::span<const Lit> assumptions;
  std::span<const Lit> temporaryClause;  // ignored when empty
};

/// Per literal code: 1 true, -1 false, 0 open. Every assigned gate that the query depends on follows from assigned
/// operands. Giving each open latch its initial value (0 if it has none) and each open input any value completes it.
using PartialModel = std::span<const int8_t>;

class StepSolver {
 public:
  virtual ~StepSolver() = default;

  virtual LemmaId addLemma(std::span<const Lit> clause, Level level) = 0;
  /// Upwards, or back from `trialLevel`.
  virtual void moveLemma(LemmaId lemma, Level level) = 0;
  /// The lemma is on trial, or follows from the others.
  virtual void removeLemma(LemmaId lemma) = 0;

  /// Throws Interrupted when the budget is overdue. The answer's details last until the next call that is not const.
  virtual bool satisfiable(const StepQuery& query, const Budget& budget) = 0;
  [[nodiscard]] virtual PartialModel model() const = 0;
  [[nodiscard]] virtual bool inCore(Lit assumption) const = 0;
  /// After an unsatisfiable query at `trialLevel`: lemmas on trial that suffice to refute it.
  [[nodiscard]] virtual std::span<const LemmaId> usedLemmas() const = 0;
};

std::unique_ptr<StepSolver> makeConeSolver(const LutNetwork& network, FrameNesting nesting);

/// The same service from CaDiCaL: slower, and the reference that the cone solver is tested against.
std::unique_ptr<StepSolver> makeCadicalStepSolver(const LutNetwork& network, FrameNesting nesting);

}  // namespace cohort
