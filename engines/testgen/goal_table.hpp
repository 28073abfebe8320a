#pragma once
#include "core/circuit/verdict.hpp"
#include "core/program/goals.hpp"

namespace cohort::cfa {

/// What is known of a set of goals, in two bytes each.
class GoalTable {
 public:
  struct Entry {
    Verdict verdict = Verdict::Unknown;
    Origin origin = Origin::Solved;
  };

  explicit GoalTable(Goals all) : goals(std::move(all)), entries_(goals.size()), open_(entries_.size()) {}

  const Goals goals;

  const Entry& operator[](GoalId goal) const { return entries_[goal]; }
  [[nodiscard]] size_t size() const { return entries_.size(); }
  [[nodiscard]] size_t openCount() const { return open_; }
  [[nodiscard]] bool isOpen(GoalId goal) const { return entries_[goal].verdict == Verdict::Unknown; }
  [[nodiscard]] std::vector<GoalId> openGoals() const;
  void settle(GoalId goal, Verdict verdict, Origin origin);

  /// Runs a test against all open goals at once. Returns the point by which it has covered those that it does, or 0.
  uint32_t cover(const Matcher& run, Origin origin);

 private:
  std::vector<Entry> entries_;
  size_t open_;
};

/// The goals of a product without its last factor, or without its first. One that extends such a goal has a test only
/// if that goal does.
Goals shortened(const Goals& goals, const Goals::Product& product, bool withoutLast);

/// Equal for equal sets of goals, among those that `shortened` makes from one query.
std::string signatureOf(const Goals& goals);

}  // namespace cohort::cfa
