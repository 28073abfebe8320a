#pragma once
#include <optional>
#include <string>
#include <vector>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"
#include "core/circuit/verdict.hpp"

namespace cohort {

class Circuit;

/// Names a variant of a project in few bytes; 0 is none.
using VariantTag = uint64_t;
VariantTag tagOf(std::string_view project, std::string_view variant);

/// Undoes `resolvePath`, so that what is stored does not depend on the working directory.
std::string_view pathWithin(std::string_view folder, std::string_view path);

/// A line of one of an outcome's `files`.
struct Site {
  uint32_t file = 0;  // counted from 1; 0 if it is not known
  uint32_t line = 0;
};

/// The `depth` of a pair that is vacuous because its guard is never true.
inline constexpr uint32_t guardNeverReached = UINT32_MAX;
/// The `depth` of a liveness property that is vacuous because no endless run meets the assumptions.
inline constexpr uint32_t noFairRun = UINT32_MAX - 1;

struct PairResult {
  std::string property;
  Verdict verdict = Verdict::Unknown;
  Origin origin = Origin::Solved;
  uint32_t depth = 0;  // fails, covered: the step; unknown: how many steps are clear; vacuous: the longest run
  float seconds = 0;
  bool isCover = false;
  Site site;
  VariantTag source = 0;  // the variant whose verdict, trace or lemmas it took

  [[nodiscard]] bool hasDepth() const {
    return verdict != Verdict::Holds && verdict != Verdict::Unreachable && verdict != Verdict::Error &&
           depth < noFairRun;
  }
};

/// Of the logic that was checked.
struct CircuitSize {
  uint32_t registers = 0;
  uint32_t gates = 0;
  uint32_t depth = 0;  // in gates
};

struct AssumptionNote {
  std::string name;
  Site site;
};

/// That the assumptions end every run.
struct DeadEnd {
  uint32_t steps = 0;                    // in the longest run
  std::vector<std::string> assumptions;  // those to blame, as "name (file:line)"
};

/// All that was found for one variant.
struct Outcome {
  std::vector<PairResult> results;
  std::string error;  // why it has no results, or why they are errors
  std::optional<DeadEnd> deadEnd;
  // A store of format 1 has none of these.
  std::optional<CircuitSize> size;
  std::vector<std::string> files;           // relative to the project's folder, unless absolute
  std::vector<AssumptionNote> assumptions;  // one per line

  [[nodiscard]] bool isSettled() const;
  /// `folder` is the project's, here and below.
  Site siteOf(const SourcePosition& position, const std::string& folder);
  [[nodiscard]] SourcePosition positionOf(Site site, const std::string& folder) const;
  /// Notes the circuit's size and assumptions, and the kind and place of each result. They match its properties.
  void describe(const Circuit& circuit, const std::string& folder);
};

/// A verdict that holds for any property with this cone.
struct SettledCone {
  Key key;
  Verdict verdict;
  uint32_t depth;
  VariantTag source = 0;  // kept beside the encoding, once for all cones of a variant
};

/// The decoders throw MalformedBytes.
std::string encodeOutcome(const Outcome& outcome);
Outcome decodeOutcome(std::string_view bytes);
std::string encodeCones(const std::vector<SettledCone>& cones);
std::vector<SettledCone> decodeCones(std::string_view bytes);

}  // namespace cohort
