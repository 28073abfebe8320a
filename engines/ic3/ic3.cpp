#include "engines/ic3/ic3.hpp"

#include <cmath>

#include "engines/common/inductive_subset.hpp"

namespace cohort {
namespace {

constexpr float hopelessDifficulty = 20;

}  // namespace

Ic3::Ic3(Board& board, const LutNetwork& network, Ic3Options options)
    : board_(board),
      options_(options),
      signals_(options.internalSignals ? std::make_unique<InternalSignals>(network) : nullptr),
      stepper_(signals_ ? signals_->network() : network, FrameNesting::Nested,
               signals_ ? signals_->gates() : std::vector<StateGate>{}),
      frames_(stepper_),
      generalizer_(stepper_, frames_),
      order_(stepper_.circuit().size(), options.ordering),
      visible_(stepper_.circuit().size(), !options.localization) {
  if (options.localization) generalizer_.restrictTo(&visible_);
  startLevel();
}

void Ic3::adoptInvariants(const std::vector<Clause>& clauses, const Budget& budget) {
  stepper_.setBudget(budget);
  std::vector<LemmaId> ids;
  InductiveSubset subset(stepper_, [&](size_t candidate) { stepper_.solver().removeLemma(ids[candidate]); });
  for (const Clause& clause : clauses) {
    Cube cube = sorted(negated(clause));
    if (stepper_.meetsInitialStates(cube)) continue;
    ids.push_back(stepper_.solver().addLemma(clause, trialLevel));
    subset.addCandidate(std::move(cube), ids.back());
  }
  const std::vector<size_t> open = board_.openTargets();
  std::vector<Lit> targets;
  targets.reserve(open.size());
  for (const size_t target : open) targets.push_back(board_.targets()[target]);
  const std::vector<bool> excluded = subset.exclude(targets);
  const bool provesAll = std::count(excluded.begin(), excluded.end(), false) == 0;

  std::vector<Cube> invariant;
  for (const size_t candidate : provesAll ? subset.needed() : subset.complete()) {
    invariant.push_back(subset.cube(candidate));
    if (provesAll) continue;
    stepper_.solver().moveLemma(ids[candidate], everyLevel);
    frames_.addInvariant(invariant.back(), ids[candidate]);
  }
  stepper_.postExcluded(board_, invariant);
  for (size_t i = 0; i < open.size(); ++i)
    if (excluded[i]) board_.postProof(open[i], Origin::Reused);
  for (size_t candidate = 0; candidate < ids.size() && !provesAll; ++candidate)
    if (subset.isRefuted(candidate)) frames_.adopt(subset.cube(candidate), everyLevel, options_.repairQueries);
  if (!ids.empty()) origin_ = Origin::Repaired;
}

void Ic3::adoptFrames(const std::vector<FrameLemma>& frames) {
  for (const FrameLemma& lemma : frames) {
    if (lemma.kind != FrameKind::Ic3) continue;
    frames_.adopt(sorted(negated(lemma.clause)), lemma.level, options_.repairQueries);
    origin_ = Origin::Repaired;
  }
}

void Ic3::enqueue(Path path, size_t level) {
  if (level <= highestFrame) obligations_.push({static_cast<Level>(level), serial_++, std::move(path)});
}

Path Ic3::makePath(LiftedStep step, Path from) {
  auto path = std::make_shared<PathNode>(std::move(step), std::move(from));
  if (!options_.localization) return path;
  Cube& state = path->step.state;
  const auto hidden = std::stable_partition(state.begin(), state.end(), [&](Lit lit) { return visible_[lit.node()]; });
  path->hidden.assign(hidden, state.end());
  state.erase(hidden, state.end());
  return path;
}

/// Makes visible the latches that first part the real run from the abstract one.
void Ic3::refine(const Path& path, const Trace& trace) {
  Simulator simulator(stepper_.circuit());
  bool refined = false;
  size_t step = 0;
  for (const PathNode* node = path.get(); node && !refined; node = node->link.get()) {
    simulator.play(trace, step++);
    for (const Lit lit : node->hidden)
      if (!simulator(lit)) refined = visible_[lit.node()] = true;
  }
  if (!refined) throw InternalError("IC3 found a trace that misses its target");
  obligations_ = {};
}

void Ic3::reachInitialState(const Path& path) {
  Cube first = path->step.state;
  first.insert(first.end(), path->hidden.begin(), path->hidden.end());
  const Trace trace = stepper_.traceOf(first, path->inputs());
  board_.postTrace(trace, origin_);
  if (board_.isOpen(path->target)) refine(path, trace);
}

void Ic3::workOnObligation() {
  const auto [level, serial, path] = obligations_.top();
  const Cube& state = path->step.state;
  const auto moveUp = [&, path = path, level = level](Level blockedUpTo) {
    obligations_.pop();
    path->difficulty *= std::pow(0.6F, static_cast<float>(blockedUpTo + 1 - level));
    enqueue(path, size_t{blockedUpTo} + 1);
  };
  if (!board_.isOpen(path->target)) return obligations_.pop();
  if (stepper_.meetsInitialStates(state)) return reachInitialState(path);
  if (const auto blocked = frames_.blockingLevel(state, level)) return moveUp(*blocked);

  const Cube ordered = order_.arrange(generalizer_.byActivity(state), level);
  const bool entered = stepper_.isEnteredFrom(ordered, level - 1);
  path->difficulty += 1;
  if (entered) return enqueue(makePath(stepper_.predecessor(), path), level - 1);

  const Cube core = stepper_.coreOutsideInitial(ordered);
  stepper_.countCore(core);
  order_.noteBlocked(core, level);
  float difficulty = 0;
  const PathNode* successor = path->link.get();
  for (int i = 0; i < 3 && successor; ++i, successor = successor->link.get())
    difficulty = std::max(difficulty, successor->difficulty);
  const Level learntAt = generalizer_.learn(core, level, Effort::forDifficulty(difficulty));
  path->difficulty > hopelessDifficulty ? obligations_.pop() : moveUp(learntAt);
}

void Ic3::startLevel() {
  unblocked_ = board_.openTargets();
  std::reverse(unblocked_.begin(), unblocked_.end());
}

bool Ic3::findTargetState() {
  for (; !unblocked_.empty(); unblocked_.pop_back()) {
    const size_t index = unblocked_.back();
    const Lit target = board_.targets()[index];
    if (board_.isOpen(index) && stepper_.reaches(target, frames_.top())) {
      const Path path = makePath(stepper_.lift(target), nullptr);
      path->target = static_cast<uint32_t>(index);
      enqueue(path, frames_.top());
      return true;
    }
    board_.postDepth(index, frames_.top() + 1);
  }
  return false;
}

void Ic3::proveExcludedTargets() {
  for (const size_t target : board_.openTargets())
    if (!stepper_.reaches(board_.targets()[target], everyLevel)) board_.postProof(target, origin_);
}

void Ic3::finishLevel() {
  const bool atFixedPoint = frames_.propagate();
  const uint64_t before = stepper_.counts().queries;
  if (atFixedPoint || before >= nextPromotion_) {
    const std::vector<Cube> promoted = frames_.promote(atFixedPoint);
    stepper_.postExcluded(board_, promoted);
    if (atFixedPoint || !promoted.empty()) proveExcludedTargets();
    nextPromotion_ = before + 8 * (stepper_.counts().queries - before);
  }
  frames_.extend();
  startLevel();
}

bool Ic3::advance(const Budget& budget) {
  stepper_.setBudget(budget);
  if (stepper_.importFacts(board_)) proveExcludedTargets();
  while (!budget.spent() && frames_.top() < highestFrame) {
    if (!obligations_.empty() && obligations_.top().level <= frames_.top()) {
      workOnObligation();
    } else if (!findTargetState()) {
      finishLevel();
    }
  }
  return frames_.top() < highestFrame;
}

}  // namespace cohort
