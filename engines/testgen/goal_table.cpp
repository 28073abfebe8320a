#include "engines/testgen/goal_table.hpp"

namespace cohort::cfa {

std::vector<GoalId> GoalTable::openGoals() const {
  std::vector<GoalId> open;
  for (GoalId goal = 0; goal < size(); ++goal)
    if (isOpen(goal)) open.push_back(goal);
  return open;
}

void GoalTable::settle(GoalId goal, Verdict verdict, Origin origin) {
  if (isOpen(goal)) {
    entries_[goal] = {verdict, origin};
    --open_;
  } else if (entries_[goal].verdict != verdict) {
    throw InternalError("a test covers the goal " + goals.nameOf(goal) + ", which was proved unreachable");
  }
}

uint32_t GoalTable::cover(const Matcher& run, Origin origin) {
  uint32_t latest = 0;
  if (!open_) return 0;
  goals.match(
      run, [&](GoalId goal) { return entries_[goal].verdict != Verdict::Covered; },
      [&](GoalId goal, uint32_t point) {
        settle(goal, Verdict::Covered, origin);
        latest = std::max({latest, point, 1U});
      });
  return latest;
}

Goals shortened(const Goals& goals, const Goals::Product& product, bool withoutLast) {
  Goals::Product rest(product.begin() + !withoutLast, product.end() - withoutLast);
  rest.back().gapAfter = false;
  return {goals.sets, {std::move(rest)}, goals.fromStart && withoutLast};
}

std::string signatureOf(const Goals& goals) {
  std::string signature = goals.fromStart ? "^" : "";
  for (const Factor& factor : goals.products[0]) signature += factor.text + (factor.gapAfter ? "\n->" : "\n.");
  return signature;
}

}  // namespace cohort::cfa
