// Path patterns: regular expressions over the sites that a run passes, as position automata (Glushkov's construction).
// A test of the location or of the data consumes nothing, and becomes part of the guard of the next step.
#pragma once
#include <map>

#include "core/program/automaton.hpp"
#include "core/program/bits.hpp"

namespace cohort::cfa {

/// Sets of sites by number. A site's own number stands for the set of it alone.
class SiteSets {
 public:
  static constexpr uint32_t all = none - 1;

  explicit SiteSets(size_t sites) : sites_(static_cast<uint32_t>(sites)) {}

  /// `none` is the empty set, here and below.
  uint32_t intern(const Bits& set);
  uint32_t intersection(uint32_t a, uint32_t b);
  [[nodiscard]] bool isSingle(uint32_t set) const { return set < sites_; }
  [[nodiscard]] bool contains(uint32_t set, SiteId site) const {
    return isSingle(set) ? set == site : set == all || (set != none && sets_[set - sites_][site]);
  }

 private:
  uint32_t sites_;
  std::vector<Bits> sets_;
};

/// What a step must be like.
struct Guard {
  uint32_t sites = SiteSets::all;
  uint64_t observed = 0;  // a bit for each observed term that must hold before it

  bool operator==(const Guard&) const = default;
};

struct Transition {
  uint32_t from = 0;
  uint32_t to = 0;
  Guard guard;
};

struct Pattern {
  uint32_t states = 0;
  std::vector<Transition> first;  // `from` is unused
  std::vector<Transition> follow;
  std::vector<Transition> last;  // `to` is unused; the guard is on the step after the match
  std::vector<Guard> empty;      // ways to match no step, with their guards on the step after
  std::vector<SiteId> required;  // some of the sites that every match passes, to rule out runs quickly

  static Pattern step(Guard guard) { return {1, {{0, 0, guard}}, {}, {{}}}; }
  static Pattern test(Guard guard) { return {.empty = {guard}}; }
};

Pattern sequence(SiteSets& sets, Pattern a, const Pattern& b);
Pattern alternative(Pattern a, const Pattern& b);
Pattern repeated(SiteSets& sets, Pattern a);
/// `a . ID*`.
Pattern thenAnything(SiteSets& sets, Pattern a);

/// Appends the transition, with `more` added to its guard, unless that leaves it no site.
void addGuarded(SiteSets& sets, std::vector<Transition>& list, Transition transition, Guard more);

/// A step of a run.
struct Event {
  SiteId site;
  uint64_t observed;
};

/// Points of a run; point i is before event i.
struct Points {
  std::vector<uint32_t> isolated;  // ascending
  uint32_t onward = none;          // and every point from this one on

  [[nodiscard]] uint32_t earliest() const { return isolated.empty() ? onward : std::min(isolated[0], onward); }
};

/// Matches patterns against one run.
class Matcher {
 public:
  Matcher(const SiteSets& sets, size_t sites) : sets_(sets), occurrences_(sites) {}

  /// The events must outlive their use.
  void load(std::span<const Event> events);
  /// Where the matches end that begin at `starts`.
  [[nodiscard]] Points ends(const Pattern& pattern, const Points& starts) const;
  /// The first of them, or `none`.
  [[nodiscard]] uint32_t firstEnd(const Pattern& pattern, const Points& starts) const;

 private:
  [[nodiscard]] bool allows(Guard guard, uint32_t point) const;
  [[nodiscard]] Points sweep(const Pattern& pattern, const Points& starts, bool firstOnly) const;

  const SiteSets& sets_;
  std::span<const Event> events_;
  std::vector<std::vector<uint32_t>> occurrences_;  // per site
};

}  // namespace cohort::cfa
