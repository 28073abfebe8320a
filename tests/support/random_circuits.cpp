#include "tests/support/random_circuits.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "core/circuit/simulator.hpp"

namespace cohort {

Recipe Recipe::random(uint64_t seed) {
  Random random(seed);
  const auto any = [&] { return static_cast<uint32_t>(random.next()); };
  Recipe recipe{random.below(4)};
  recipe.inits.resize(2 + random.below(9));
  for (Init& init : recipe.inits) init = random.oneIn(8) ? Init::Free : random.oneIn(4) ? Init::One : Init::Zero;
  for (size_t left = 4 + random.below(40); left > 0; --left) recipe.gates.push_back({any(), any(), any(), any()});
  for (size_t left = recipe.inits.size(); left > 0; --left) recipe.nexts.push_back(any());
  for (size_t left = random.oneIn(2) ? random.below(3) : 0; left > 0; --left)
    recipe.assumptions.push_back({any(), any()});
  recipe.targets.resize(1 + random.below(5));
  for (auto& cube : recipe.targets)
    for (size_t left = 1 + random.below(5); left > 0; --left) cube.push_back(any());
  return recipe;
}

Circuit Recipe::build() const {
  Circuit circuit;
  std::vector<Lit> pool;
  const auto pick = [&](uint32_t choice) { return pool[(choice >> 1) % pool.size()] ^ (choice & 1); };
  for (size_t i = 0; i < inputs; ++i) pool.push_back(circuit.addInput("in" + std::to_string(i)));
  for (size_t i = 0; i < inits.size(); ++i) pool.push_back(circuit.addLatch("reg" + std::to_string(i), inits[i]));
  for (const auto& [op, a, b, c] : gates)
    pool.push_back(op % 4 == 0   ? circuit.makeXor(pick(a), pick(b))
                   : op % 4 == 1 ? circuit.makeMux(pick(a), pick(b), pick(c))
                                 : circuit.makeAnd(pick(a), pick(b)));
  for (size_t i = 0; i < inits.size(); ++i) circuit.latches[i].next = pick(nexts[i]);
  for (const auto& [a, b] : assumptions)
    circuit.assumptions.push_back({circuit.makeOr(pick(a), pick(b)), "c" + std::to_string(circuit.assumptions.size())});
  for (const auto& cube : targets) {
    Lit target = trueLit;
    for (const uint32_t choice : cube)
      target = circuit.makeAnd(
          target, choice % 3 ? circuit.latches[choice / 6 % inits.size()].lit ^ (choice & 1) : pick(choice));
    circuit.properties.push_back({.name = "p" + std::to_string(circuit.properties.size()), .target = target});
  }
  return circuit;
}

Recipe Recipe::mutated(Random& random) const {
  Recipe copy = *this;
  const auto value = static_cast<uint32_t>(random.next());
  switch (random.below(4)) {
    case 0: copy.nexts[random.below(nexts.size())] = value; break;
    case 1: copy.inits[random.below(inits.size())] = static_cast<Init>(value % 3); break;
    default: copy.gates[random.below(gates.size())][random.below(4)] = value;
  }
  return copy;
}

Recipe Recipe::shrunk(const std::function<bool(const Recipe&)>& fails) const {
  Recipe best = *this;
  const auto dropFrom = [&](auto list) {
    for (size_t i = (best.*list).size(); i-- > 0;) {
      Recipe smaller = best;
      (smaller.*list).erase((smaller.*list).begin() + static_cast<ptrdiff_t>(i));
      if (!smaller.targets.empty() && fails(smaller)) best = smaller;
    }
  };
  dropFrom(&Recipe::targets);
  dropFrom(&Recipe::assumptions);
  dropFrom(&Recipe::gates);
  return best;
}

std::vector<Lit> targetsOf(const Circuit& circuit) {
  std::vector<Lit> targets;
  targets.reserve(circuit.properties.size());
  for (const Property& property : circuit.properties) targets.push_back(property.target);
  return targets;
}

StateGraph::StateGraph(const Circuit& circuit, const std::vector<Lit>& watched) {
  std::map<uint32_t, uint32_t> depths;
  std::vector<uint32_t> queue{0};
  for (size_t i = 0; i < circuit.latches.size(); ++i) {
    const Init init = circuit.latches[i].init;
    for (size_t j = queue.size(); j-- > 0 && init != Init::Zero;)
      init == Init::One ? void(queue[j] |= 1U << i) : queue.push_back(queue[j] | 1U << i);
  }
  for (const uint32_t state : queue) depths[state] = 0;
  Simulator simulator(circuit);
  for (size_t head = 0; head < queue.size(); ++head) {
    for (uint32_t inputs = 0; inputs < 1U << circuit.inputs.size(); ++inputs) {
      Step step{queue[head], 0, depths[queue[head]]};
      for (size_t i = 0; i < circuit.latches.size(); ++i)
        simulator.set(circuit.latches[i].lit, spread(step.from >> i & 1));
      for (size_t i = 0; i < circuit.inputs.size(); ++i) simulator.set(circuit.inputs[i].lit, spread(inputs >> i & 1));
      simulator.evaluate();
      if (!simulator.assumptionsHold()) continue;
      for (size_t i = 0; i < circuit.latches.size(); ++i) step.to |= (simulator(circuit.latches[i].next) & 1) << i;
      for (const Lit lit : watched) step.values.push_back(simulator(lit));
      if (depths.try_emplace(step.to, step.depth + 1).second) queue.push_back(step.to);
      steps.push_back(std::move(step));
    }
  }
}

std::optional<uint32_t> StateGraph::earliest(size_t watchedIndex) const {
  const auto found =
      std::find_if(steps.begin(), steps.end(), [&](const Step& step) { return step.values[watchedIndex]; });
  return found == steps.end() ? std::nullopt : std::optional(found->depth);
}

bool StateGraph::hasFairCycle(size_t firstWatched) const {
  std::set<uint32_t> fair;
  for (const Step& step : steps) fair.insert(step.from);
  // Keeps the states that can reach each kind of step without leaving the set (Emerson and Lei).
  for (size_t before = 0; std::exchange(before, fair.size()) != fair.size() && !fair.empty();) {
    for (size_t watched = firstWatched; watched <= steps[0].values.size(); ++watched) {
      std::set<uint32_t> reaching;
      for (bool grew = true; std::exchange(grew, false);) {
        for (const Step& step : steps)
          if (fair.contains(step.from) && fair.contains(step.to) &&
              (watched == step.values.size() || step.values[watched] || reaching.contains(step.to)))
            grew |= reaching.insert(step.from).second;
      }
      fair = std::move(reaching);
    }
  }
  return !fair.empty();
}

}  // namespace cohort
