#pragma once
#include <string>
#include <vector>

#include "core/base/hash.hpp"
#include "core/circuit/verdict.hpp"

namespace cohort {

struct PairResult {
  std::string property;
  Verdict verdict = Verdict::Unknown;
  Origin origin = Origin::Solved;
  uint32_t depth = 0;  // fails, covered: the step; unknown: how many steps are clear; vacuous: the longest run
  float seconds = 0;
};

/// All that was found for one variant.
struct Outcome {
  std::vector<PairResult> results;
  std::string error;  // why it has no results, or why they are errors

  [[nodiscard]] bool isSettled() const;
};

/// A verdict that holds for any property with this cone.
struct SettledCone {
  Key key;
  Verdict verdict;
  uint32_t depth;
};

/// The decoders throw MalformedBytes.
std::string encodeOutcome(const Outcome& outcome);
Outcome decodeOutcome(std::string_view bytes);
std::string encodeCones(const std::vector<SettledCone>& cones);
std::vector<SettledCone> decodeCones(std::string_view bytes);

}  // namespace cohort
