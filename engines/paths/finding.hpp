#pragma once
#include "engines/paths/rounds.hpp"

namespace cohort::paths {

/// A prefix, and how it goes on.
struct Candidate {
  std::span<const Step> prefix;
  const Walker& state;                   // after the prefix
  const Letters* lastLetters = nullptr;  // of a run that ends: those that its last state must be among
  const Round* round = nullptr;
  const Recurrence* recurrence = nullptr;
  std::span<const Step> loop;  // empty if the round is a merged one
  uint32_t guideState = 0;     // after the prefix
};

/// The condition on the inputs for all of it.
Expr conditionOf(const Setting& setting, const Candidate& candidate, const Walker& state);

/// Simplifies the condition, picks inputs that meet it and if possible `preferred`, and replays them. Nothing if no
/// inputs get there without an overflow on the way. Throws InternalError if the replay goes otherwise than it should.
std::optional<PathFinding> findingOf(const Setting& setting, const Candidate& candidate, const Expr& condition,
                                     const Expr& preferred);

}  // namespace cohort::paths
