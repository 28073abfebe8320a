#include "engines/car/car.hpp"

#include <utility>

#include "engines/car/convergence.hpp"

namespace cohort {
namespace {

/// Past this the found states are forgotten, which bounds memory and the length of a round.
constexpr size_t maxFoundLiterals = 1 << 23;

}  // namespace

Car::Car(Board& board, const LutNetwork& network, CarOptions options)
    : board_(board),
      options_(options),
      stepper_(network, FrameNesting::Separate),
      order_(network.circuit().size(), options.ordering),
      simulator_(network.circuit()),
      frames_(1) {
  if (isForward()) {
    for (const Lit lit : stepper_.initialCube()) exclude({~lit}, 0);
  } else {
    found_.push_back(std::make_shared<PathNode>(LiftedStep{stepper_.initialCube()}, nullptr));
  }
}

void Car::adoptFrames(const std::vector<FrameLemma>& frames) {
  for (const FrameLemma& lemma : frames) {
    if (lemma.kind != kind() || (isForward() && lemma.level == 0)) continue;
    if (seeds_.size() <= lemma.level) seeds_.resize(lemma.level + 1);
    seeds_[lemma.level].push_back(sorted(negated(lemma.clause)));
  }
}

void Car::exportFrames(std::vector<FrameLemma>& frames) const {
  for (size_t level = isForward(); level < frames_.size(); ++level)
    for (const CubeList::Entry& entry : frames_[level].entries())
      frames.push_back({negated(entry.cube), static_cast<Level>(level), kind()});
}

bool Car::isExcluded(const Cube& state, size_t frame) const {
  return frames_[frame].covering(state, signatureOf(state));
}

/// Whether the frame has to keep some state of the cube, judging by the frame before it.
bool Car::isSupported(const Cube& cube, size_t frame) {
  if (isForward()) return stepper_.hasPredecessor(cube, static_cast<Level>(frame - 1));
  if (frame == 0) return stepper_.satisfiable({everyLevel, cube, openTargets_});
  return stepper_.satisfiable({static_cast<Level>(frame - 1), cube});
}

Cube Car::core(const Cube& cube) {
  if (isForward()) return stepper_.core(cube);
  Cube needed = cube;
  std::erase_if(needed, [&](Lit lit) { return !stepper_.solver().inCore(lit); });
  return needed;
}

void Car::exclude(Cube cube, size_t frame) {
  std::sort(cube.begin(), cube.end());
  // Backward, a frame constrains the state that a step leads to.
  Cube constrained = cube;
  if (!isForward())
    for (Lit& lit : constrained) lit = stepper_.next(lit);
  const LemmaId id = stepper_.exclude(constrained, static_cast<Level>(frame));
  frames_[frame].removeCoveredBy(cube, signatureOf(cube),
                                 [&](LemmaId weaker) { stepper_.solver().removeLemma(weaker); });
  frames_[frame].add(std::move(cube), id);
}

/// The last query found `ordered` unsupported.
void Car::learn(const Cube& ordered, size_t frame) {
  Cube cube = core(ordered);
  stepper_.countCore(cube);
  if (cube.size() > 1) {
    std::reverse(cube.begin(), cube.end());
    if (!isSupported(cube, frame)) cube = core(cube);
  }
  // Proofs need minimal cores; the hunt for bugs is better off with more states instead.
  for (size_t i = cube.size(); isForward() && i-- > 0;) {
    if (i >= cube.size()) continue;
    Cube smaller = cube;
    smaller.erase(smaller.begin() + static_cast<ptrdiff_t>(i));
    if (!isSupported(smaller, frame)) cube = core(smaller);
  }
  order_.noteBlocked(cube, frame);
  exclude(std::move(cube), frame);
}

/// Backward: completes the model to a step from `path`. The new node has the inputs of that step, and the state it
/// starts from in `hidden` if it is an initial one.
Path Car::successorOf(const Path& path) {
  const Circuit& circuit = stepper_.circuit();
  LiftedStep step;
  Cube start;
  for (const Input& input : circuit.inputs) {
    const bool value = stepper_.solver().model()[input.lit.code] > 0;
    simulator_.set(input.lit, spread(value));
    if (value) step.inputs.push_back(input.lit);
  }
  for (const Latch& latch : circuit.latches) {
    const bool value = stepper_.holdsInModel(latch.lit);
    simulator_.set(latch.lit, spread(value));
    if (value && !path->link) start.push_back(latch.lit);
  }
  simulator_.evaluate();
  step.state.reserve(circuit.latches.size());
  for (const Latch& latch : circuit.latches) step.state.push_back(latch.lit ^ !simulator_(latch.next));
  auto next = std::make_shared<PathNode>(std::move(step), path);
  next->hidden = std::move(start);
  return next;
}

/// Returns whether the open targets have changed. Forward, found states may then lead to a closed one, so they go.
bool Car::refreshTargets() {
  const size_t before = std::exchange(openTargets_, {}).size();
  for (const size_t target : board_.openTargets()) openTargets_.push_back(board_.targets()[target]);
  if (openTargets_.size() == before) return false;
  if (isForward()) {
    tasks_.clear();
    found_.clear();
    revisit_ = 0;
  }
  return true;
}

void Car::report(const Path& path) {
  std::vector<const Cube*> inputs = path->inputs();
  const PathNode* first = path.get();
  if (!isForward()) {
    inputs.pop_back();
    std::reverse(inputs.begin(), inputs.end());
    while (first->link->link) first = first->link.get();
  }
  board_.postTrace(stepper_.traceOf(isForward() ? first->step.state : first->hidden, inputs), origin_);
  if (!refreshTargets()) throw InternalError("CAR found a trace that misses its target");
}

void Car::workOnTask() {
  const auto [path, frame] = tasks_.back();
  if (frame > top()) return tasks_.pop_back();
  if (isExcluded(path->step.state, frame)) return void(++tasks_.back().frame);
  if (isForward() && frame == 0) return report(path);
  const Cube ordered = order_.arrange(path->step.state, frame);
  if (!isSupported(ordered, frame)) return learn(ordered, frame);
  const Path next = isForward() ? std::make_shared<PathNode>(stepper_.predecessor(), path) : successorOf(path);
  if (frame == 0) return report(next);
  size_t lowest = 0;
  while (lowest + 1 < frame && isExcluded(next->step.state, lowest)) ++lowest;
  tasks_.push_back({next, lowest});
  if (foundLiterals_ < maxFoundLiterals) found_.push_back(next);
  foundLiterals_ += next->step.state.size() + next->step.inputs.size() + 32;
}

/// Forward: looks for a target state that is still in the top frame.
bool Car::findRoot() {
  if (!isForward()) return false;
  const auto isInFrame = [&](Lit target) { return stepper_.reaches(target, static_cast<Level>(top())); };
  const auto target = std::find_if(openTargets_.begin(), openTargets_.end(), isInFrame);
  if (target == openTargets_.end()) return false;
  found_.push_back(std::make_shared<PathNode>(stepper_.lift(*target), nullptr));
  tasks_.push_back({found_.back(), top()});
  return true;
}

/// Tries the stored lemmas of this level.
void Car::seedTopFrame() {
  if (seeds_.size() <= top()) return;
  for (std::vector<Cube>& seeds = seeds_[top()]; !seeds.empty(); seeds.pop_back()) {
    Cube cube = seeds.back();
    if (isExcluded(cube, top())) continue;
    bool violated = isSupported(cube, top());
    for (unsigned left = options_.repairQueries; violated && left > 0 && stepper_.narrowAgainstModel(cube, isForward());
         --left)
      violated = isSupported(cube, top());
    if (violated) continue;
    exclude(core(cube), top());
    origin_ = Origin::Repaired;
  }
}

/// Frames that share lemmas are likelier to converge.
void Car::pushLemmas() {
  for (size_t frame = 2; frame <= top(); ++frame)
    for (const CubeList::Entry& entry : frames_[frame - 1].entries())
      if (!isExcluded(entry.cube, frame) && !isSupported(entry.cube, frame)) exclude(core(entry.cube), frame);
}

void Car::finishRound(const Budget& budget) {
  for (const size_t target : board_.openTargets()) board_.postDepth(target, frames_.size());
  if (const uint64_t queries = stepper_.counts().queries; queries >= nextConvergenceCheck_) {
    if (isForward()) pushLemmas();
    if (auto stage = findClosedUnion(stepper_.circuit(), frames_, isForward(), budget.graceIncluded())) {
      board_.postFacts(std::move(*stage));
      for (const size_t target : board_.openTargets()) board_.postProof(target, origin_);
    }
    nextConvergenceCheck_ = queries + queries / 4;
  }
  frames_.emplace_back();
  if (foundLiterals_ < maxFoundLiterals) return;
  found_.resize(isForward() ? 0 : 1);
  foundLiterals_ = 0;
}

bool Car::advance(const Budget& budget) {
  stepper_.setBudget(budget);
  stepper_.importFacts(board_);
  refreshTargets();
  while (!budget.spent() && !openTargets_.empty() && top() < highestFrame) {
    if (!tasks_.empty()) {
      workOnTask();
    } else if (phase_ == Phase::Seed) {
      seedTopFrame();
      revisit_ = found_.size();
      phase_ = Phase::Revisit;
    } else if (revisit_ > 0) {
      tasks_.push_back({found_[--revisit_], top()});
    } else if (!findRoot()) {
      finishRound(budget);
      phase_ = Phase::Seed;
    }
  }
  return top() < highestFrame;
}

}  // namespace cohort
