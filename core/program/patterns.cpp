#include "core/program/patterns.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxTransitions = 200'000;

void append(std::vector<Transition>& list, const std::vector<Transition>& more, uint32_t shift) {
  for (const Transition& t : more) list.push_back({t.from + shift, t.to + shift, t.guard});
}

}  // namespace

uint32_t SiteSets::intern(const Bits& set) {
  uint32_t count = 0;
  uint32_t member = none;
  set.forEach([&](uint32_t site) { ++count, member = site; });
  if (count <= 1) return member;
  const auto index = static_cast<uint32_t>(std::find(sets_.begin(), sets_.end(), set) - sets_.begin());
  if (index == sets_.size()) sets_.push_back(set);
  return sites_ + index;
}

uint32_t SiteSets::intersection(uint32_t a, uint32_t b) {
  if (b < a) std::swap(a, b);
  if (b == none) return none;
  if (a == b || b == all) return a;
  if (isSingle(a)) return contains(b, a) ? a : none;
  Bits common(sites_);
  sets_[a - sites_].forEach([&](uint32_t site) { contains(b, site) ? common.set(site) : void(); });
  return intern(common);
}

void addGuarded(SiteSets& sets, std::vector<Transition>& list, Transition transition, Guard more) {
  transition.guard = {sets.intersection(transition.guard.sites, more.sites), transition.guard.observed | more.observed};
  if (transition.guard.sites != none) list.push_back(transition);
}

Pattern sequence(SiteSets& sets, Pattern a, const Pattern& b) {
  if (a.follow.size() + b.follow.size() + (a.last.size() + a.empty.size()) * (b.first.size() + b.empty.size()) >
      maxTransitions)
    throw InputError("a path pattern is too large");
  const uint32_t shift = a.states;
  std::vector<Transition> last;
  std::vector<Transition> empty;
  append(last, b.last, shift);
  append(a.follow, b.follow, shift);
  for (const Transition& end : a.last) {
    for (const Transition& start : b.first)
      addGuarded(sets, a.follow, {end.from, start.to + shift, start.guard}, end.guard);
    for (const Guard guard : b.empty) addGuarded(sets, last, end, guard);
  }
  for (const Guard before : a.empty) {
    for (const Transition& start : b.first) addGuarded(sets, a.first, {0, start.to + shift, start.guard}, before);
    for (const Guard guard : b.empty) addGuarded(sets, empty, {0, 0, before}, guard);
  }
  a.empty.clear();
  for (const Transition& t : empty)
    if (!std::count(a.empty.begin(), a.empty.end(), t.guard)) a.empty.push_back(t.guard);
  a.last = std::move(last);
  a.states += b.states;
  return a;
}

Pattern alternative(Pattern a, const Pattern& b) {
  a.required.clear();
  append(a.first, b.first, a.states);
  append(a.follow, b.follow, a.states);
  append(a.last, b.last, a.states);
  a.empty.insert(a.empty.end(), b.empty.begin(), b.empty.end());
  a.states += b.states;
  return a;
}

Pattern repeated(SiteSets& sets, Pattern a) {
  if (a.last.size() * a.first.size() > maxTransitions) throw InputError("a path pattern is too large");
  for (const Transition& end : a.last)
    for (const Transition& start : a.first) addGuarded(sets, a.follow, {end.from, start.to, start.guard}, end.guard);
  a.required.clear();
  a.empty = {Guard{}};
  return a;
}

Pattern thenAnything(SiteSets& sets, Pattern a) {
  const bool isPlain =
      std::all_of(a.last.begin(), a.last.end(), [](const Transition& t) { return t.guard == Guard{}; });
  if (!isPlain || !a.empty.empty()) return sequence(sets, std::move(a), repeated(sets, Pattern::step({})));
  // A state that stays on, once it is entered, costs a monitor least.
  for (const Transition& end : a.last) a.follow.push_back({end.from, end.from});
  return a;
}

void Matcher::load(std::span<const Event> events) {
  for (std::vector<uint32_t>& points : occurrences_) points.clear();
  events_ = events;
  for (uint32_t i = 0; i < events.size(); ++i) occurrences_[events[i].site].push_back(i);
}

bool Matcher::allows(Guard guard, uint32_t point) const {
  if (point >= events_.size()) return guard == Guard{};
  return sets_.contains(guard.sites, events_[point].site) && (guard.observed & ~events_[point].observed) == 0;
}

Points Matcher::sweep(const Pattern& pattern, const Points& starts, bool firstOnly) const {
  Points ends;
  const auto cannotStart = [&](const Transition& t) {
    return sets_.isSingle(t.guard.sites) && occurrences_[t.guard.sites].empty();
  };
  if (pattern.empty.empty() && std::all_of(pattern.first.begin(), pattern.first.end(), cannotStart)) return ends;
  if (std::any_of(pattern.required.begin(), pattern.required.end(),
                  [&](SiteId site) { return occurrences_[site].empty(); }))
    return ends;
  std::vector<uint32_t> activeAt(pattern.states, none);
  std::vector<uint32_t> entered;
  size_t nextStart = 0;
  for (uint32_t point = starts.earliest(); point <= events_.size(); ++point) {
    const bool isIsolated = nextStart < starts.isolated.size() && starts.isolated[nextStart] == point;
    nextStart += isIsolated;
    const bool isStart = isIsolated || point >= starts.onward;
    const bool anyActive = !entered.empty();
    entered.clear();
    bool isEnd = false;
    if (isStart) {
      for (const Guard guard : pattern.empty) isEnd |= allows(guard, point);
      for (const Transition& t : pattern.first)
        if (allows(t.guard, point)) entered.push_back(t.to);
    }
    if (anyActive) {
      for (const Transition& t : pattern.last) isEnd |= activeAt[t.from] == point && allows(t.guard, point);
      for (const Transition& t : pattern.follow)
        if (activeAt[t.from] == point && allows(t.guard, point)) entered.push_back(t.to);
    }
    for (const uint32_t state : entered) activeAt[state] = point + 1;
    if (isEnd) ends.isolated.push_back(point);
    if (isEnd && firstOnly) break;
  }
  return ends;
}

Points Matcher::ends(const Pattern& pattern, const Points& starts) const { return sweep(pattern, starts, false); }

uint32_t Matcher::firstEnd(const Pattern& pattern, const Points& starts) const {
  // Nearly all goals are made of single sites with gaps between them.
  if (pattern.states == 1 && pattern.empty.empty() && pattern.first.size() == 1 && pattern.last.size() == 1 &&
      pattern.last[0].guard == Guard{} && starts.isolated.empty()) {
    const Guard guard = pattern.first[0].guard;
    if (sets_.isSingle(guard.sites) && !guard.observed) {
      const std::vector<uint32_t>& points = occurrences_[guard.sites];
      if (points.empty() || points.back() < starts.onward) return none;
      return *std::lower_bound(points.begin(), points.end(), starts.onward) + 1;
    }
  }
  return sweep(pattern, starts, true).earliest();
}

}  // namespace cohort::cfa
