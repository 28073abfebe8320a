// A goal automaton in product with a program.
#pragma once
#include "core/program/goals.hpp"
#include "core/program/model.hpp"

namespace cohort::cfa {

class Monitor {
 public:
  /// The program must outlive it.
  Monitor(const Automaton& program, GoalAutomaton automaton);

  [[nodiscard]] const GoalAutomaton& automaton() const { return automaton_; }
  /// Whether any path through the control flow meets the goal, whatever the data.
  [[nodiscard]] bool mayMeet(uint32_t goal) const { return mayMeet_[goal]; }
  [[nodiscard]] bool mayBe(uint32_t state, Location location) const { return possible_[state][location]; }

  /// Calls `visit` with each transition that a state has for a site.
  template <typename Visit>
  void forEachTransition(uint32_t state, SiteId site, Visit&& visit) const {
    const std::vector<Transition>& single = single_[state];
    auto at =
        std::partition_point(single.begin(), single.end(), [&](const Transition& t) { return t.guard.sites < site; });
    for (; at != single.end() && at->guard.sites == site; ++at) visit(*at);
    for (const Transition& t : wide_[state])
      if (automaton_.sets->contains(t.guard.sites, site)) visit(t);
  }

  /// From when the states are active before a block, to when they are after it and when the sinks are entered in it.
  using Activity = std::map<uint32_t, Lit>;
  Activity across(const ProgramModel& model, const BlockLogic& block, Activity active, Aig& aig) const;

 private:
  GoalAutomaton automaton_;
  std::vector<std::vector<Transition>> single_;  // per state, sorted by site
  std::vector<std::vector<Transition>> wide_;
  std::vector<bool> stays_;  // per state: whether it has a loop for every step
  std::vector<Bits> possible_;
  std::vector<bool> mayMeet_;
};

/// The program's circuit with a latch for each state. Nodes keep their numbers.
struct MonitoredCircuit {
  Circuit circuit;
  std::vector<Lit> states;
  std::vector<Lit> targets;  // per goal

  MonitoredCircuit(const Circuit& program, const Monitor& monitor);
};

}  // namespace cohort::cfa
