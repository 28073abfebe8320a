#include "engines/common/assumption_order.hpp"

namespace cohort {

/// First the literals that `model` shares, then those it has the other way round, both in its order; then the rest.
Cube AssumptionOrder::sharedFirst(const Cube& state, const Cube& model) {
  Cube ordered;
  ordered.reserve(state.size());
  const auto take = [&](Lit lit) {
    if (marks_[lit.code]) ordered.push_back(lit);
    marks_[lit.code] = false;
  };
  for (const Lit lit : state) marks_[lit.code] = true;
  for (const Lit lit : model) take(lit);
  if (model.size() == state.size())
    for (const Lit lit : model) take(~lit);
  for (const Lit lit : state) take(lit);
  return ordered;
}

Cube AssumptionOrder::arrange(const Cube& state, size_t level) {
  if (levels_.size() <= level) levels_.resize(level + 1, {{}, levels_.empty() ? Cube{} : levels_.back().state});
  rotated_ = options_.rotation ? sharedFirst(state, levels_[level].state) : state;
  return options_.intersection ? sharedFirst(rotated_, levels_[level].core) : rotated_;
}

void AssumptionOrder::noteBlocked(const Cube& core, size_t level) { levels_[level] = {core, rotated_}; }

}  // namespace cohort
