#pragma once
#include "core/program/automaton.hpp"

namespace cohort::cfa {

/// The values of a run's Input edges, in order. Each is converted to its variable's type as it is read.
using Test = std::vector<uint64_t>;

/// Runs an automaton on concrete values.
class Machine {
 public:
  explicit Machine(const Automaton& automaton) : automaton_(automaton), values(automaton.variables.size()) {}

  /// The edge that the run takes next; null where it ends.
  [[nodiscard]] const Edge* next() const {
    for (const Edge& edge : automaton_.edgesFrom(location))
      if (edge.kind != EdgeKind::Assume || holds(edge.condition)) return &edge;
    return nullptr;
  }
  [[nodiscard]] bool holds(Term term) const { return automaton_.terms.evaluate(term, values); }

  /// `choose(i)` gives the value for the i-th variable of an Input or Havoc edge.
  template <typename Choose>
  void take(const Edge& edge, Choose&& choose) {
    results_.clear();
    for (const auto& [variable, value] : edge.assignments)
      results_.push_back(value != none ? automaton_.terms.evaluate(value, values)
                                       : converted(choose(results_.size()), automaton_.variables[variable].type));
    for (size_t i = 0; i < results_.size(); ++i) values[edge.assignments[i].variable] = results_[i];
    location = edge.to;
  }

 private:
  static uint64_t converted(uint64_t value, Scalar type) { return type == boolType ? value != 0 : type.wrap(value); }

  const Automaton& automaton_;
  std::vector<uint64_t> results_;

 public:
  Location location = Automaton::start;
  std::vector<uint64_t> values;  // per variable
};

}  // namespace cohort::cfa
