#include "engines/ic3/frames.hpp"

#include <utility>

#include "engines/common/inductive_subset.hpp"

namespace cohort {

Frames::Frames(Stepper& stepper) : stepper_(stepper), levels_(2) { stepper.addInitialFrame(); }

bool Frames::isDefault(Lit lit) const { return stepper_.isInitiallyFalse(Lit::of(lit.node(), true)) != lit.negated(); }

/// Files a lemma that the solver already has at `level`.
void Frames::place(LemmaId id, Level level) {
  Lemma& lemma = lemmas_[id];
  const Signature signature = signatureOf(lemma.cube);
  const auto drop = [&](LemmaId weaker) {
    if (weaker == id) return;
    lemmas_[weaker].alive = false;
    lemmas_[weaker].obstacle = {};
    stepper_.solver().removeLemma(weaker);
  };
  // A lemma on its way up has cleared the lower levels already.
  const Level lowest = lemma.alive ? lemma.level : 0;
  for (size_t below = lowest; below <= level && below < levels_.size(); ++below)
    levels_[below].removeCoveredBy(lemma.cube, signature, drop);
  (level == everyLevel ? invariant_ : levels_[level]).add(lemma.cube, id);
  lemma.level = level;
  lemma.alive = true;
  lemma.obstacle = {};
  Signature unusual = 0;
  for (const Lit lit : lemma.cube) unusual |= isDefault(lit) ? 0 : signatureOf(lit);
  arrivals_.push_back({unusual, id, level});
}

void Frames::add(const Cube& cube, Level level) {
  const LemmaId id = stepper_.exclude(cube, level);
  lemmas_.resize(id + 1);
  lemmas_[id].cube = cube;
  for (const Lit lit : cube) onlyLatches_ &= stepper_.circuit().isLatch(lit.node());
  place(id, level);
}

void Frames::adopt(const Cube& cube, Level formerLevel, unsigned repairQueries) {
  if (stepper_.meetsInitialStates(cube) || blockingLevel(cube, 0)) return;
  add(cube, 0);
  lemmas_.back().formerLevel = formerLevel;
  lemmas_.back().repairQueries = repairQueries;
}

/// FuseIC3 (Dureja and Rozier, 2017): adds literals that the offending successor lacks, then shrinks by the core.
/// The solver has just found that successor.
void Frames::repair(LemmaId id) {
  const Level level = lemmas_[id].level;
  Cube cube = lemmas_[id].cube;
  for (unsigned left = std::exchange(lemmas_[id].repairQueries, 0); left > 0; --left) {
    if (!stepper_.narrowAgainstModel(cube, true)) return;
    if (stepper_.hasPredecessor(cube, level)) continue;
    const Cube core = sorted(stepper_.coreOutsideInitial(cube));
    if (!blockingLevel(core, level + 1)) add(core, level + 1);
    return;
  }
}

std::optional<Level> Frames::blockingLevel(const Cube& cube, Level from) const {
  const Signature signature = signatureOf(cube);
  if (invariant_.covering(cube, signature)) return everyLevel;
  for (size_t level = levels_.size(); level-- > from;)
    if (levels_[level].covering(cube, signature)) return static_cast<Level>(level);
  return std::nullopt;
}

const Cube* Frames::lemmaCovering(const Cube& cube, Level level) const {
  const CubeList::Entry* entry = levels_[level].covering(cube, signatureOf(cube));
  return entry ? &entry->cube : nullptr;
}

void Frames::rememberObstacle(Lemma& lemma) {
  lemma.obstacle = {{}, arrivals_.size(), true};
  const PartialModel model = stepper_.solver().model();
  for (const Latch& latch : stepper_.circuit().latches)
    if (const Lit unusual = latch.lit ^ (latch.init == Init::One); model[unusual.code] > 0)
      lemma.obstacle.state.push_back(unusual);
}

bool Frames::obstacleStands(Lemma& lemma) {
  Obstacle& obstacle = lemma.obstacle;
  if (!obstacle.known || !onlyLatches_) return false;
  const Signature signature = signatureOf(obstacle.state);
  const auto holds = [&](Lit lit) {
    const bool usual = isDefault(lit);
    return std::binary_search(obstacle.state.begin(), obstacle.state.end(), lit ^ usual) != usual;
  };
  for (; obstacle.checkedUpTo < arrivals_.size(); ++obstacle.checkedUpTo) {
    const Arrival& arrival = arrivals_[obstacle.checkedUpTo];
    if (arrival.level < lemma.level || (arrival.signature & ~signature)) continue;
    if (std::all_of(lemmas_[arrival.lemma].cube.begin(), lemmas_[arrival.lemma].cube.end(), holds)) return false;
  }
  return true;
}

bool Frames::propagate() {
  bool fixedPoint = false;
  std::vector<LemmaId> waiting;
  for (Level level = 0; level <= top(); ++level) {
    waiting.clear();
    for (const CubeList::Entry& entry : levels_[level].entries()) waiting.push_back(entry.id);
    std::sort(waiting.begin(), waiting.end(), [&](LemmaId a, LemmaId b) {
      return std::pair(lemmas_[a].cube.size(), a) < std::pair(lemmas_[b].cube.size(), b);
    });
    const auto above = static_cast<Level>(level + 1);
    for (const LemmaId id : waiting) {
      if (!lemmas_[id].alive) continue;
      if (!fixedPoint) {
        if (obstacleStands(lemmas_[id])) continue;
        if (stepper_.hasPredecessor(lemmas_[id].cube, level)) {
          rememberObstacle(lemmas_[id]);
          if (level < lemmas_[id].formerLevel) repair(id);
          continue;
        }
        if (const Cube core = stepper_.coreOutsideInitial(lemmas_[id].cube); core.size() < lemmas_[id].cube.size()) {
          add(sorted(core), above);
          continue;
        }
      }
      stepper_.solver().moveLemma(id, above);
      place(id, above);
    }
    fixedPoint |= level > 0 && levels_[level].empty();
  }
  return fixedPoint;
}

std::vector<Cube> Frames::promote(bool atFixedPoint) {
  const auto highest = static_cast<Level>(top() + 1);
  std::vector<LemmaId> ids;
  for (const CubeList::Entry& entry : levels_[highest].entries()) ids.push_back(entry.id);
  StepSolver& solver = stepper_.solver();
  if (!atFixedPoint) {
    InductiveSubset subset(stepper_, [&](size_t candidate) { solver.moveLemma(ids[candidate], highest); });
    for (const LemmaId id : ids) {
      solver.moveLemma(id, trialLevel);
      subset.addCandidate(lemmas_[id].cube, id);
    }
    std::vector<LemmaId> inductive;
    try {
      for (const size_t candidate : subset.complete()) inductive.push_back(ids[candidate]);
    } catch (const Interrupted&) {
      for (const LemmaId id : ids) solver.moveLemma(id, highest);
      throw;
    }
    ids = std::move(inductive);
  }
  std::vector<Cube> promoted;
  for (const LemmaId id : ids) {
    if (!lemmas_[id].alive) continue;
    solver.moveLemma(id, everyLevel);
    place(id, everyLevel);
    promoted.push_back(lemmas_[id].cube);
  }
  return promoted;
}

void Frames::exportTo(std::vector<FrameLemma>& frames) const {
  for (size_t level = 1; level < levels_.size(); ++level)
    for (const CubeList::Entry& entry : levels_[level].entries())
      frames.push_back({negated(entry.cube), static_cast<Level>(level), FrameKind::Ic3});
}

}  // namespace cohort
