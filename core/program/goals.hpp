// The goals of a coverage query. They are never listed: a query is a sum of products of choices, and a goal is a number
// whose digits pick one alternative from each choice.
#pragma once
#include "core/program/patterns.hpp"

namespace cohort::cfa {

using GoalId = uint32_t;
inline constexpr size_t maxGoals = 10'000'000;

struct Alternative {
  std::string name;
  Pattern pattern;
  SiteId site = none;  // where it ends, if that is one place
};

struct Factor {
  std::string text;  // equal texts mean equal alternatives
  std::shared_ptr<const std::vector<Alternative>> alternatives;
  bool gapAfter = false;  // `->` follows, and not `.`
};

/// Reads the sites that a run passes, from state 0. Taking a transition to `states + i` meets its i-th goal.
struct GoalAutomaton {
  std::shared_ptr<const SiteSets> sets;
  uint32_t states = 1;
  uint32_t goals = 0;
  std::vector<Transition> transitions;
};

class Goals {
 public:
  using Product = std::vector<Factor>;

  std::shared_ptr<SiteSets> sets;
  std::vector<Product> products;
  bool fromStart = false;          // ^
  bool toEnd = false;              // $
  std::optional<Pattern> passing;  // to be matched from the start of the run

  [[nodiscard]] size_t size() const;
  [[nodiscard]] static size_t sizeOf(const Product& product);
  [[nodiscard]] std::string nameOf(GoalId goal) const;
  [[nodiscard]] SiteId siteOf(GoalId goal) const;

  /// Calls `met(goal, point)` for each goal that the loaded run meets and that `isWanted`. The run has met it by then.
  void match(const Matcher& run, const std::function<bool(GoalId)>& isWanted,
             const std::function<void(GoalId, uint32_t)>& met) const;

  /// Goals, in ascending order, share the states of their common prefixes.
  [[nodiscard]] GoalAutomaton automatonOf(std::span<const GoalId> goals) const;

 private:
  /// The product that the goal belongs to, and its alternative for each factor.
  const Product& decode(GoalId goal, std::vector<uint32_t>& choices) const;
};

/// For each state of `next`, a state of `previous` that simulates it modulo X, or `none`. X holds the transitions of
/// `next` that have no twin between the partners of their ends (Beyer, Holzer, Tautschnig and Veith, 2013).
struct SimulationModuloX {
  std::vector<uint32_t> partners;
  std::vector<Transition> excluded;  // X

  SimulationModuloX(const GoalAutomaton& previous, const GoalAutomaton& next);
};

}  // namespace cohort::cfa
