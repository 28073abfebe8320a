#pragma once
#include <unordered_map>

#include "core/base/budget.hpp"
#include "core/insight/terms.hpp"

namespace cohort {

/// Selects exactly some variants of a space, in the language of constraints. Combinations that are no variants may
/// fall on either side.
struct Rule {
  std::vector<std::string> terms;  // alternatives; empty if it would take too many
  size_t variants = 0;

  /// "false" if there are no terms.
  [[nodiscard]] std::string text() const;
};

/// What a rule about a property selects. No variant is in two of these.
enum class Topic : uint8_t { Fails, Vacuous, Unreachable, Unknown };
inline constexpr std::array<std::string_view, 4> topicNames{"fails", "vacuous", "unreachable", "unknown"};
using Explanation = std::array<Rule, topicNames.size()>;

/// In how many variants.
size_t countAbout(const Matrix::Row& row, Topic topic);

/// The properties that have a mark in the same variants.
struct SharedRule {
  Indices rows;
  Mark mark;
  Rule rule;
};

/// Finds rules, each distinct one once.
class RuleFinder {
 public:
  explicit RuleFinder(const Matrix& matrix, size_t maxTerms = SIZE_MAX)
      : RuleFinder(matrix, firstIndices(matrix.variants.size()), maxTerms) {}
  /// As if the space had only these variants.
  RuleFinder(const Matrix& matrix, Indices within, size_t maxTerms);

  /// `selected` is per variant of the finder.
  const Rule& ruleFor(const std::vector<bool>& selected);
  /// They are in ascending order.
  const Rule& ruleFor(const Indices& variants);
  /// `Unknown` takes in errors and variants that were not checked.
  const Rule& ruleFor(size_t row, Topic topic);
  Explanation explain(size_t row);
  /// Failures first. Stops looking after `limit` rows, and counts the others in `leftOut`.
  std::vector<SharedRule> survey(size_t limit, size_t& leftOut, const StopFlag& stop);

 private:
  const Matrix& matrix_;
  Indices within_;
  size_t maxTerms_;
  Samples samples_;
  std::unordered_map<std::vector<bool>, Rule> found_;
};

/// "fails", "is vacuous".
std::string verbOf(Topic topic);
/// "fails when A && !B", "fails in every variant" or "fails in 12 variants", for a rule that selects some.
std::string sentenceOf(const Rule& rule, Topic topic);

}  // namespace cohort
