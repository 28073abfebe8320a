#include "core/program/monitor.hpp"

namespace cohort::cfa {

Monitor::Monitor(const Automaton& program, GoalAutomaton automaton)
    : automaton_(std::move(automaton)),
      single_(automaton_.states),
      wide_(automaton_.states),
      stays_(automaton_.states),
      possible_(automaton_.states, Bits(program.locationCount())),
      mayMeet_(automaton_.goals) {
  for (const Transition& t : automaton_.transitions) {
    (automaton_.sets->isSingle(t.guard.sites) ? single_ : wide_)[t.from].push_back(t);
    if (t.from == t.to && t.guard == Guard{}) stays_[t.from] = true;
  }
  for (std::vector<Transition>& list : single_)
    std::sort(list.begin(), list.end(),
              [](const Transition& a, const Transition& b) { return a.guard.sites < b.guard.sites; });

  std::vector<std::pair<uint32_t, Location>> pending;
  const auto reach = [&](uint32_t state, Location location) {
    if (state >= automaton_.states) {
      mayMeet_[state - automaton_.states] = true;
    } else if (!possible_[state][location]) {
      possible_[state].set(location);
      pending.emplace_back(state, location);
    }
  };
  for (reach(0, Automaton::start); !pending.empty();) {
    const auto [state, location] = pending.back();
    pending.pop_back();
    for (const Edge& edge : program.edgesFrom(location))
      edge.site == none ? reach(state, edge.to)
                        : forEachTransition(state, edge.site, [&](const Transition& t) { reach(t.to, edge.to); });
  }
}

// A step takes one path through the block, so its edges can update the states one after another, in any order that
// agrees with the paths.
Monitor::Activity Monitor::across(const ProgramModel& model, const BlockLogic& block, Activity active, Aig& aig) const {
  std::vector<std::pair<uint32_t, Lit>> entered;
  for (const Location location : block.locations) {
    for (const Edge& edge : model.automaton.edgesFrom(location)) {
      const EdgeLogic& logic = model.edges[model.automaton.idOf(edge)];
      if (edge.site == none || logic.taken == falseLit) continue;
      entered.clear();
      for (auto at = active.begin(); at != active.end() && at->first < automaton_.states; ++at) {
        if (!mayBe(at->first, location)) continue;
        forEachTransition(at->first, edge.site, [&](const Transition& t) {
          if (t.from == t.to && stays_[t.from]) return;
          Lit when = aig.makeAnd(at->second, logic.taken);
          for (size_t i = 0; i < logic.observed.size(); ++i)
            if (t.guard.observed >> i & 1) when = aig.makeAnd(when, logic.observed[i]);
          entered.emplace_back(t.to, when);
        });
        if (!stays_[at->first]) at->second = aig.makeAnd(at->second, ~logic.taken);
      }
      for (const auto& [state, when] : entered) {
        Lit& isActive = active.try_emplace(state, falseLit).first->second;
        isActive = aig.makeOr(isActive, when);
      }
    }
  }
  return active;
}

MonitoredCircuit::MonitoredCircuit(const Circuit& program, const Monitor& monitor)
    : circuit(program), targets(monitor.automaton().goals, falseLit) {
  const uint32_t count = monitor.automaton().states;
  for (uint32_t state = 0; state < count; ++state)
    states.push_back(circuit.addLatch("@goal" + std::to_string(state), state ? Init::Zero : Init::One));
  std::vector<Lit> next(count, falseLit);
  for (const BlockLogic& block : program.program->blocks) {
    Monitor::Activity before;
    for (uint32_t state = 0; state < count; ++state)
      if (monitor.mayBe(state, block.head)) before.emplace(state, states[state]);
    for (const auto& [state, when] : monitor.across(*program.program, block, std::move(before), circuit)) {
      Lit& any = state < count ? next[state] : targets[state - count];
      any = circuit.makeOr(any, circuit.makeAnd(block.running, when));
    }
  }
  // The usual first state, which waits for a goal to begin, is always on.
  const auto& transitions = monitor.automaton().transitions;
  if (std::any_of(transitions.begin(), transitions.end(),
                  [](const Transition& t) { return !t.from && !t.to && t.guard == Guard{}; }))
    next[0] = trueLit;
  for (uint32_t state = 0; state < count; ++state) circuit.setNext(states[state], next[state]);
}

}  // namespace cohort::cfa
