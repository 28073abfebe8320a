#include <gtest/gtest.h>

#include "core/circuit/simulator.hpp"
#include "engines/sat/lifter.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

/// Sends the same random operations to the cone solver and to CaDiCaL.
class Duel {
 public:
  Duel(uint64_t seed, FrameNesting nesting)
      : random_(seed),
        circuit_(makeCircuit(seed)),
        network_(circuit_, targetsOf(circuit_)),
        nesting_(nesting),
        ours_(makeConeSolver(network_, nesting)),
        reference_(makeCadicalStepSolver(network_, nesting)) {}

  void addLemma(Level level) {
    lemmas_.push_back({lits(random_.oneIn(12) ? 1 : 3 + random_.below(2), random_.oneIn(4)), level});
    ourIds_.push_back(ours_->addLemma(lemmas_.back().first, level));
    reference_->addLemma(lemmas_.back().first, level);
  }
  void raiseLemma() {
    const auto id = static_cast<LemmaId>(random_.below(lemmas_.size()));
    Level& level = lemmas_[id].second;
    level = level >= 3 ? everyLevel : level + 1;
    ours_->moveLemma(ourIds_[id], level);
    reference_->moveLemma(id, level);
  }
  void withdrawTrialLemma() {
    const auto id = static_cast<LemmaId>(random_.below(lemmas_.size()));
    if (lemmas_[id].second != trialLevel) return;
    ours_->removeLemma(ourIds_[id]);
    reference_->removeLemma(id);
    lemmas_[id] = {{trueLit}, 0};
  }
  void compare(Level frame) {
    const Cube assumptions = lits(random_.below(5), true);
    const Clause temporary = lits(random_.below(4), random_.oneIn(3));
    const bool satisfiable = ours_->satisfiable({frame, assumptions, temporary}, {});
    ASSERT_EQ(satisfiable, reference_->satisfiable({frame, assumptions, temporary}, {}));
    if (satisfiable) return checkModel(frame, assumptions, temporary);
    Cube core = assumptions;
    std::erase_if(core, [&](Lit lit) { return !ours_->inCore(lit); });
    const auto used = ours_->usedLemmas();
    const auto pruned = makeCadicalStepSolver(network_, nesting_);
    for (LemmaId id = 0; id < lemmas_.size(); ++id)
      if (lemmas_[id].second != trialLevel || std::count(used.begin(), used.end(), ourIds_[id]))
        pruned->addLemma(lemmas_[id].first, lemmas_[id].second);
    ASSERT_FALSE(pruned->satisfiable({frame, core, temporary}, {}));
  }
  Random& random() { return random_; }

 private:
  static Circuit makeCircuit(uint64_t seed) {
    Recipe recipe = Recipe::random(seed);
    for (uint64_t extra = 1; extra < 4; ++extra) {
      const Recipe more = Recipe::random(seed * 7 + extra);
      recipe.inits.insert(recipe.inits.end(), more.inits.begin(), more.inits.end());
      recipe.nexts.insert(recipe.nexts.end(), more.nexts.begin(), more.nexts.end());
      recipe.gates.insert(recipe.gates.end(), more.gates.begin(), more.gates.end());
    }
    return recipe.build();
  }
  std::vector<Lit> lits(size_t count, bool overGates) {
    std::vector<Lit> chosen(count);
    for (Lit& lit : chosen) {
      const Latch& latch = circuit_.latches[random_.below(circuit_.latches.size())];
      lit = (overGates ? latch.next : latch.lit) ^ random_.oneIn(2);
    }
    return chosen;
  }
  void checkModel(Level frame, const Cube& assumptions, const Clause& temporary) {
    Simulator values(circuit_);
    for (const Input& input : circuit_.inputs) values.set(input.lit, random_.next());
    for (uint32_t code = 2; code < 2 * circuit_.size(); ++code)
      if (!circuit_.isGate(code / 2) && ours_->model()[code] > 0) values.set(Lit{code}, allLanes);
    values.evaluate();
    const auto holds = [&](const Clause& clause) {
      Lanes lanes = 0;
      for (const Lit lit : clause) lanes |= values(lit);
      return lanes == allLanes;
    };
    ASSERT_TRUE(temporary.empty() || holds(temporary));
    for (const auto& [clause, level] : lemmas_) {
      const bool inFrame = level == frame || level == everyLevel || (nesting_ == FrameNesting::Nested && level > frame);
      ASSERT_TRUE(!inFrame || holds(clause));
    }
    const LiftedStep step = Lifter(network_).lift(ours_->model(), assumptions);
    for (const Latch& latch : circuit_.latches) values.set(latch.lit, random_.next());
    for (const Lit lit : step.state) values.set(lit, allLanes);
    values.evaluate();
    ASSERT_EQ(values.assumptionsHold(), allLanes);
    for (const Lit lit : assumptions) ASSERT_TRUE(holds({lit}));
  }

  Random random_;
  Circuit circuit_;
  LutNetwork network_;
  FrameNesting nesting_;
  std::unique_ptr<StepSolver> ours_;
  std::unique_ptr<StepSolver> reference_;
  std::vector<std::pair<Clause, Level>> lemmas_;
  std::vector<LemmaId> ourIds_;
};

TEST(ConeSolver, AgreesWithCadical) {
  for (uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    const FrameNesting nesting = seed % 3 ? FrameNesting::Nested : FrameNesting::Separate;
    Duel duel(seed, nesting);
    for (int round = 0; round < 70; ++round) {
      duel.addLemma(static_cast<Level>(duel.random().below(4)));
      if (nesting == FrameNesting::Nested) duel.raiseLemma();
      for (int query = 0; query < 3; ++query)
        ASSERT_NO_FATAL_FAILURE(duel.compare(static_cast<Level>(duel.random().below(5))));
    }
    for (int round = 0; round < 30 && nesting == FrameNesting::Nested; ++round) {
      duel.addLemma(trialLevel);
      duel.addLemma(trialLevel);
      duel.withdrawTrialLemma();
      ASSERT_NO_FATAL_FAILURE(duel.compare(trialLevel));
    }
  }
}

}  // namespace
}  // namespace cohort
