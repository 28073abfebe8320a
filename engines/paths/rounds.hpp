// One round of a loop as a single transition, and conditions under which it repeats for ever (Bensalem, Peled, Qu,
// Tripakis and Zuck, "Test Case Generation for Ultimately Periodic Paths"). Inputs that a round reads are the same in
// every round.
#pragma once
#include "engines/paths/search.hpp"
#include "engines/paths/walker.hpp"

namespace cohort::paths {

/// A walker that started at the loop's head: its condition is the guard, and its values are the update.
using Round = Walker;

Round roundAlong(const Setting& setting, std::span<const Step> steps, Overflow overflow);

/// All ways from the head back to it, with the guide back in `state` after an accepting move, merged into one. Ways
/// that read an input or repeat an inner loop are left out. Nothing unless at least two remain.
std::optional<Round> mergedRound(const Setting& setting, cfa::Location head, uint32_t state, Overflow overflow);

struct Recurrence {
  Method method;
  Expr condition;  // over the round's initial values and inputs
};

/// Each has been checked by `repeats`.
std::vector<Recurrence> recurrencesOf(const Setting& setting, const Round& round);

/// Whether the condition implies the guard, and itself after the round.
bool repeats(const Setting& setting, const Round& round, const Expr& condition, Overflow overflow);

}  // namespace cohort::paths
