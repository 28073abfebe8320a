#include <optional>

#include "engines/sat/cadical.hpp"
#include "engines/sat/step_solver.hpp"

namespace cohort {
namespace {

class CadicalStepSolver final : public StepSolver {
 public:
  CadicalStepSolver(const LutNetwork& network, FrameNesting nesting)
      : nesting_(nesting), model_(2 * size_t{network.circuit().size()}) {
    for (uint32_t node = 1; node < network.circuit().size(); ++node) {
      solver_.newVariable();
      if (network.isLut(node)) network.forEachClause(node, [&](std::span<const Lit> clause) { solver_.add(clause); });
    }
    for (const Lit assumption : network.circuit().assumptionLits()) solver_.add({assumption});
  }

  LemmaId addLemma(std::span<const Lit> clause, Level level) override {
    lemmas_.push_back({solver_.newVariable(), level});
    Clause guarded(clause.begin(), clause.end());
    guarded.push_back(~lemmas_.back().selector);
    solver_.add(guarded);
    return static_cast<LemmaId>(lemmas_.size() - 1);
  }
  void moveLemma(LemmaId lemma, Level level) override { lemmas_[lemma].level = level; }
  void removeLemma(LemmaId lemma) override { lemmas_[lemma].level.reset(); }

  bool satisfiable(const StepQuery& query, const Budget& budget) override {
    std::vector<Lit> assumptions;
    for (const auto& [selector, level] : lemmas_)
      if (level &&
          (level == query.frame || level == everyLevel || (nesting_ == FrameNesting::Nested && level > query.frame)))
        assumptions.push_back(selector);
    assumptions.insert(assumptions.end(), query.assumptions.begin(), query.assumptions.end());
    SatAnswer answer = SatAnswer::Undecided;
    while (answer == SatAnswer::Undecided) {
      budget.throwIfOverdue();
      if (!query.temporaryClause.empty()) solver_.constrain(query.temporaryClause);
      answer = solver_.solve(assumptions, Budget().slice(0.1));
    }
    used_.clear();
    if (answer == SatAnswer::Satisfiable) {
      for (uint32_t code = 0; code < model_.size(); ++code) model_[code] = solver_.value(Lit{code}) ? 1 : -1;
      return true;
    }
    for (LemmaId id = 0; query.frame == trialLevel && id < lemmas_.size(); ++id)
      if (lemmas_[id].level == trialLevel && solver_.inCore(lemmas_[id].selector)) used_.push_back(id);
    return false;
  }
  [[nodiscard]] PartialModel model() const override { return model_; }
  [[nodiscard]] bool inCore(Lit assumption) const override { return solver_.inCore(assumption); }
  [[nodiscard]] std::span<const LemmaId> usedLemmas() const override { return used_; }

 private:
  struct Lemma {
    Lit selector;
    std::optional<Level> level;
  };
  FrameNesting nesting_;
  Cadical solver_;
  std::vector<Lemma> lemmas_;
  std::vector<int8_t> model_;
  std::vector<LemmaId> used_;
};

}  // namespace

std::unique_ptr<StepSolver> makeCadicalStepSolver(const LutNetwork& network, FrameNesting nesting) {
  return std::make_unique<CadicalStepSolver>(network, nesting);
}

}  // namespace cohort
