#include "core/program/goals.hpp"

namespace cohort::cfa {
namespace {

constexpr uint32_t firstSink = 0x80000000;

using Ends = std::vector<Transition>;  // as in Pattern::last

/// Builds an automaton whose sinks are numbered from `firstSink` until it is finished.
class Assembly {
 public:
  Assembly(SiteSets& sets, bool fromStart) : sets_(sets) {
    if (!fromStart) add({0, 0});
  }

  Ends append(const Ends& ends, const Pattern& pattern) {
    Ends next;
    std::vector<std::vector<Transition>> entries(pattern.states);
    std::vector<std::vector<Transition>> inner(pattern.states);
    for (const Transition& end : ends) {
      for (const Transition& t : pattern.first) addGuarded(sets_, entries[t.to], {end.from, t.to, t.guard}, end.guard);
      for (const Guard guard : pattern.empty) addGuarded(sets_, next, end, guard);
    }
    for (const Transition& t : pattern.follow) inner[t.to].push_back(t);
    const uint32_t firstNew = states();
    std::vector<uint32_t> numbers;
    for (uint32_t state = 0; state < pattern.states; ++state)
      numbers.push_back(numberOf(entries[state], inner[state], numbers));
    for (uint32_t state = 0; state < pattern.states; ++state) {
      if (numbers[state] < firstNew || !incoming_[numbers[state]].empty()) continue;
      for (const Transition& t : entries[state]) add({t.from, numbers[state], t.guard});
      for (const Transition& t : inner[state]) add({numbers[t.from], numbers[state], t.guard});
    }
    for (const Transition& t : pattern.last) next.push_back({numbers[t.from], 0, t.guard});
    return next;
  }

  void accept(const Ends& ends, uint32_t goal) {
    for (const Transition& end : ends) {
      if (end.from == 0 || end.guard != Guard{}) {
        sinks_.push_back({end.from, firstSink + goal, end.guard});
      } else {
        for (const Transition& t : incoming_[end.from]) sinks_.push_back({t.from, firstSink + goal, t.guard});
      }
    }
  }

  [[nodiscard]] std::vector<Transition> transitions() const {
    std::vector<Transition> all = sinks_;
    for (const std::vector<Transition>& list : incoming_) all.insert(all.end(), list.begin(), list.end());
    return all;
  }

 private:
  [[nodiscard]] uint32_t states() const { return static_cast<uint32_t>(incoming_.size()); }
  void add(const Transition& transition) { incoming_[transition.to].push_back(transition); }

  /// States that are entered in the same ways are one, so that paths share their common beginnings.
  uint32_t numberOf(const std::vector<Transition>& entries, const std::vector<Transition>& inner,
                    const std::vector<uint32_t>& earlier) {
    std::vector<uint64_t> ways;
    const auto addWay = [&](uint64_t from, Guard guard) {
      ways.insert(ways.end(), {from << 32 | guard.sites, guard.observed});
    };
    bool isKnown = true;
    for (const Transition& t : entries) addWay(t.from, t.guard);
    for (const Transition& t : inner) {
      isKnown &= t.from <= earlier.size();
      addWay(t.from < earlier.size() ? earlier[t.from] : none, t.guard);
    }
    const uint32_t number = isKnown ? byWays_.try_emplace(std::move(ways), states()).first->second : states();
    if (number == states()) incoming_.emplace_back();
    return number;
  }

  SiteSets& sets_;
  std::map<std::vector<uint64_t>, uint32_t> byWays_;
  std::vector<std::vector<Transition>> incoming_{1};
  std::vector<Transition> sinks_;
};

/// A run must reach a sink of each. `passing` has one.
std::vector<Transition> product(SiteSets& sets, const std::vector<Transition>& goals, std::vector<Transition> passing) {
  passing.push_back({firstSink, firstSink});
  std::multimap<uint32_t, Transition> leaving;
  for (const Transition& t : goals) {
    leaving.emplace(t.from, t);
    if (t.to >= firstSink && !leaving.contains(t.to)) leaving.emplace(t.to, Transition{t.to, t.to});
  }
  std::vector<std::pair<uint32_t, uint32_t>> pairs{{0, 0}};
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> numbers{{{0, 0}, 0}};
  std::vector<Transition> result;
  for (uint32_t state = 0; state < pairs.size(); ++state) {
    const auto [own, other] = pairs[state];
    for (auto [at, end] = leaving.equal_range(own); at != end; ++at) {
      for (const Transition& t : passing) {
        const size_t before = result.size();
        if (t.from == other) addGuarded(sets, result, {state, at->second.to, at->second.guard}, t.guard);
        if (result.size() == before || (at->second.to >= firstSink && t.to == firstSink)) continue;
        const auto [entry, isNew] = numbers.try_emplace({at->second.to, t.to}, static_cast<uint32_t>(pairs.size()));
        if (isNew) pairs.push_back(entry->first);
        result.back().to = entry->second;
      }
    }
  }
  return result;
}

/// Keeps the states from which a sink can be reached.
void finish(std::vector<Transition> transitions, GoalAutomaton& automaton) {
  std::unordered_multimap<uint32_t, uint32_t> sources;
  std::vector<uint32_t> pending;
  for (const Transition& t : transitions)
    t.to >= firstSink ? pending.push_back(t.from) : void(sources.emplace(t.to, t.from));
  std::map<uint32_t, uint32_t> numbers;
  for (pending.push_back(0); !pending.empty();) {
    const uint32_t state = pending.back();
    pending.pop_back();
    if (!numbers.emplace(state, 0).second) continue;
    for (auto [at, end] = sources.equal_range(state); at != end; ++at) pending.push_back(at->second);
  }
  automaton.states = 0;
  for (auto& [state, number] : numbers) number = automaton.states++;
  std::erase_if(transitions, [&](const Transition& t) { return t.to < firstSink && !numbers.contains(t.to); });
  for (Transition& t : transitions)
    t = {numbers.at(t.from), t.to >= firstSink ? automaton.states + t.to - firstSink : numbers[t.to], t.guard};
  automaton.transitions = std::move(transitions);
}

}  // namespace

size_t Goals::sizeOf(const Product& product) {
  size_t size = 1;
  for (const Factor& factor : product) size = std::min(size * factor.alternatives->size(), maxGoals + 1);
  return size;
}

size_t Goals::size() const {
  size_t size = 0;
  for (const Product& product : products) size += sizeOf(product);
  return size;
}

const Goals::Product& Goals::decode(GoalId goal, std::vector<uint32_t>& choices) const {
  const Product* product = products.data();
  for (; goal >= sizeOf(*product); ++product) goal -= sizeOf(*product);
  choices.resize(product->size());
  for (size_t i = product->size(); i-- > 0; goal /= (*product)[i].alternatives->size())
    choices[i] = goal % (*product)[i].alternatives->size();
  return *product;
}

std::string Goals::nameOf(GoalId goal) const {
  std::vector<uint32_t> choices;
  const Product& product = decode(goal, choices);
  std::string name;
  for (size_t i = 0; i < product.size(); ++i)
    name.append(i == 0                    ? ""
                : product[i - 1].gapAfter ? " -> "
                                          : " . ")
        .append((*product[i].alternatives)[choices[i]].name);
  return name;
}

SiteId Goals::siteOf(GoalId goal) const {
  std::vector<uint32_t> choices;
  const Product& product = decode(goal, choices);
  for (size_t i = product.size(); i-- > 0;)
    if (const SiteId site = (*product[i].alternatives)[choices[i]].site; site != none) return site;
  return none;
}

void Goals::match(const Matcher& run, const std::function<bool(GoalId)>& isWanted,
                  const std::function<void(GoalId, uint32_t)>& met) const {
  const uint32_t passed = passing ? run.firstEnd(*passing, {{0}}) : 0;
  if (passed == none) return;
  const Pattern end = Pattern::step({Automaton::endSite});
  Points first;
  fromStart ? first.isolated.push_back(0) : void(first.onward = 0);
  GoalId base = 0;
  for (const Product& product : products) {
    const std::function<void(size_t, GoalId, const Points&)> descend = [&](size_t depth, GoalId prefix,
                                                                           const Points& starts) {
      const std::vector<Alternative>& alternatives = *product[depth].alternatives;
      GoalId number = prefix * alternatives.size();
      for (const Alternative& alternative : alternatives) {
        if (depth + 1 < product.size()) {
          const Points ends = product[depth].gapAfter ? Points{{}, run.firstEnd(alternative.pattern, starts)}
                                                      : run.ends(alternative.pattern, starts);
          if (ends.earliest() != none) descend(depth + 1, number, ends);
        } else if (isWanted(base + number)) {
          const uint32_t point = toEnd ? run.firstEnd(end, run.ends(alternative.pattern, starts))
                                       : run.firstEnd(alternative.pattern, starts);
          if (point != none) met(base + number, std::max(point, passed));
        }
        ++number;
      }
    };
    descend(0, 0, first);
    base += sizeOf(product);
  }
}

GoalAutomaton Goals::automatonOf(std::span<const GoalId> goals) const {
  Assembly assembly(*sets, fromStart);
  const Product* previous = nullptr;
  std::vector<uint32_t> choices;
  std::vector<uint32_t> earlier;
  std::vector<Ends> ends{{Transition{}}};  // after each factor of the last goal
  for (uint32_t i = 0; i < goals.size(); ++i) {
    const Product& product = decode(goals[i], choices);
    const size_t shared = &product == previous
                              ? std::mismatch(choices.begin(), choices.end(), earlier.begin()).first - choices.begin()
                              : 0;
    ends.resize(shared + 1);
    for (size_t depth = shared; depth < product.size(); ++depth) {
      const Pattern& pattern = (*product[depth].alternatives)[choices[depth]].pattern;
      const bool hasGap = product[depth].gapAfter && depth + 1 < product.size();
      ends.push_back(assembly.append(ends.back(), hasGap ? thenAnything(*sets, pattern) : pattern));
    }
    assembly.accept(toEnd ? assembly.append(ends.back(), Pattern::step({Automaton::endSite})) : ends.back(), i);
    previous = &product;
    earlier = choices;
  }
  std::vector<Transition> transitions = assembly.transitions();
  if (passing) {
    Assembly restriction(*sets, true);
    restriction.accept(restriction.append({Transition{}}, *passing), 0);
    transitions = product(*sets, transitions, restriction.transitions());
  }
  GoalAutomaton automaton{sets, 0, static_cast<uint32_t>(goals.size())};
  finish(std::move(transitions), automaton);
  return automaton;
}

SimulationModuloX::SimulationModuloX(const GoalAutomaton& previous, const GoalAutomaton& next)
    : partners(next.states, none) {
  std::multimap<std::tuple<uint32_t, uint32_t, uint64_t>, uint32_t> twins;
  for (const Transition& t : previous.transitions)
    if (t.to < previous.states) twins.emplace(std::tuple(t.from, t.guard.sites, t.guard.observed), t.to);
  std::multimap<uint32_t, Transition> leaving;
  for (const Transition& t : next.transitions) leaving.emplace(t.from, t);
  partners[0] = 0;
  for (std::vector<uint32_t> pending{0}; !pending.empty();) {
    const uint32_t state = pending.back();
    pending.pop_back();
    for (auto [at, end] = leaving.equal_range(state); at != end; ++at) {
      const Transition& t = at->second;
      bool isMatched = false;
      for (auto [twin, last] = twins.equal_range({partners[state], t.guard.sites, t.guard.observed});
           twin != last && t.to < next.states; ++twin) {
        if (partners[t.to] == none) {
          partners[t.to] = twin->second;
          pending.push_back(t.to);
        }
        isMatched |= partners[t.to] == twin->second;
      }
      if (!isMatched) excluded.push_back(t);
    }
  }
  for (const Transition& t : next.transitions)
    if (partners[t.from] == none) excluded.push_back(t);
}

}  // namespace cohort::cfa
