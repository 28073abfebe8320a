#include "engines/ic3/generalizer.hpp"

#include <cmath>

namespace cohort {
namespace {

bool contains(const Cube& cube, Lit lit) { return std::find(cube.begin(), cube.end(), lit) != cube.end(); }

}  // namespace

Effort Effort::forDifficulty(float difficulty) {
  if (difficulty < 5) return {};
  if (difficulty < 40) return {2 + static_cast<unsigned>(difficulty - 5) / 12, 1};
  return {5, 5 + static_cast<unsigned>(2 * std::pow(difficulty - 40, 0.45F))};
}

Generalizer::Generalizer(Stepper& stepper, Frames& frames)
    : stepper_(stepper), frames_(frames), activity_(stepper.circuit().size()) {}

Cube Generalizer::byActivity(Cube cube) const {
  std::sort(cube.begin(), cube.end(), [&](Lit a, Lit b) {
    return std::pair(activity_[a.node()], a.code) > std::pair(activity_[b.node()], b.code);
  });
  return cube;
}

Cube Generalizer::predecessor() {
  Cube state = stepper_.predecessor().state;
  if (visible_) std::erase_if(state, [&](Lit lit) { return !(*visible_)[lit.node()]; });
  return state;
}

bool Generalizer::block(const Cube& state, Level level, unsigned& queries) {
  if (level == 0 || queries == 0 || stepper_.meetsInitialStates(state)) return false;
  --queries;
  const Cube ordered = byActivity(state);
  while (stepper_.isEnteredFrom(ordered, level - 1))
    if (queries == 0 || !block(predecessor(), level - 1, queries)) return false;
  learn(stepper_.coreOutsideInitial(ordered), level, {});
  return true;
}

/// Looks for a part of `cube` that cannot be entered and keeps all of `required`.
bool Generalizer::tighten(Cube& cube, Level level, const Cube& required, Effort effort) {
  for (unsigned blocked = 0; !stepper_.meetsInitialStates(cube);) {
    if (!stepper_.isEnteredFrom(cube, level - 1)) {
      cube = stepper_.coreOutsideInitial(cube);
      return true;
    }
    // An inductive part of the cube has to contain the state that entered it.
    Cube shared;
    bool losesRequired = false;
    for (const Lit lit : cube) {
      if (stepper_.solver().model()[lit.code] > 0) {
        shared.push_back(lit);
      } else {
        losesRequired |= contains(required, lit);
      }
    }
    if (unsigned queries = effort.queries; blocked < effort.obstacles && block(predecessor(), level - 1, queries)) {
      ++blocked;
      continue;
    }
    if (losesRequired) return false;
    blocked = 0;
    cube = std::move(shared);
  }
  return false;
}

Cube Generalizer::shrink(Cube cube, Level level, Effort effort) {
  cube = byActivity(std::move(cube));
  // A lemma that repeats one of the frame below lets that one move up, so its literals go last.
  if (const Cube* parent = frames_.lemmaCovering(sorted(cube), level - 1))
    std::stable_partition(cube.begin(), cube.end(), [&](Lit lit) { return contains(*parent, lit); });
  Cube required;
  Cube smaller;
  while (cube.size() > 1) {
    const auto next = std::find_if(cube.rbegin(), cube.rend(), [&](Lit lit) { return !contains(required, lit); });
    if (next == cube.rend()) break;
    const Lit dropped = *next;
    smaller = cube;
    std::erase(smaller, dropped);
    tighten(smaller, level, required, effort) ? cube.swap(smaller) : required.push_back(dropped);
  }
  return cube;
}

Level Generalizer::learn(Cube cube, Level level, Effort effort) {
  cube = shrink(std::move(cube), level, effort);
  for (; level < frames_.top() && !stepper_.isEnteredFrom(cube, level); ++level)
    cube = stepper_.coreOutsideInitial(cube);
  for (const Lit lit : cube) activity_[lit.node()] += increment_;
  if ((increment_ /= 0.99) > 1e100) {
    for (double& activity : activity_) activity *= 1e-100;
    increment_ *= 1e-100;
  }
  frames_.add(sorted(std::move(cube)), level);
  return level;
}

}  // namespace cohort
