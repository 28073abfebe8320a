// Choosing among designs. Requirements are rows of the matrix.
#pragma once
#include "core/insight/matrix.hpp"

namespace cohort {

/// The rows that are assertions. A cover that some variants cannot reach is normal, so it has to be asked for.
Indices defaultRequirements(const Matrix& matrix);

/// Per variant, how many of the requirements it is known to meet.
Indices countMet(const Matrix& matrix, const Indices& requirements);

/// Those of the variants that meet every requirement. One that has an error or was not checked meets nothing.
Indices variantsMeeting(const Matrix& matrix, const Indices& requirements, const Indices& variants);

/// The fewest requirements of which each of the variants is known to miss one; empty if there are no such.
Indices smallestConflict(const Matrix& matrix, const Indices& requirements, const Indices& variants);

/// The variants in which the row holds or is covered and which differ from this one in the fewest parameters, those
/// with the closest values and sizes first.
Indices nearestPassing(const Matrix& matrix, size_t row, size_t variant, size_t count);

/// "SAFE_WRAP=1, DEPTH=4": the values of `to` that `from` does not have.
std::string differenceOf(const Matrix& matrix, size_t from, size_t to);

/// registers, gates, depth, and then the project's own.
std::vector<std::string> costNames(const Project& project);
/// The project's first, or else gates.
size_t defaultCost(const Project& project);
/// Nothing if the variant has no circuit. Throws InputError if the project's expression has no value.
std::optional<int64_t> costOf(const Matrix& matrix, size_t measure, size_t variant);

/// The variants that cost the same and meet as many requirements.
struct TradeOff {
  int64_t cost;
  uint32_t met;
  Indices variants;
  bool onFront;  // nothing is as good in both and better in one
};
/// By ascending cost.
std::vector<TradeOff> tradeOffs(const Matrix& matrix, const Indices& met, const Indices& variants, size_t measure);

}  // namespace cohort
