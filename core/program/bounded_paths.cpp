#include "core/program/bounded_paths.hpp"

#include <set>

namespace cohort::cfa {
namespace {

constexpr size_t maxPaths = 100'000;
constexpr size_t maxSitesInAll = 5'000'000;
constexpr size_t maxLength = 10'000;
constexpr SiteId skippedCall = none;

class PathSearch {
 public:
  PathSearch(const Automaton& program, const Bits& filter, unsigned bound)
      : program_(program), filter_(filter), bound_(bound), uses_(program.edges.size()) {
    std::map<uint32_t, Location> afterExit;
    for (const Edge& edge : program.edges)
      if (isA(edge, SiteKind::Exit)) afterExit[edge.context] = edge.to;
    std::set<uint32_t> skipped;
    for (const Edge& edge : program.edges) {
      for (const Edge& entry : program.edgesFrom(edge.to)) {
        if (!isIn(edge) || !isA(edge, SiteKind::Call) || !isA(entry, SiteKind::Entry) || isIn(entry)) continue;
        skipped.insert(entry.context);
        if (afterExit.contains(entry.context)) returns_[entry.from] = afterExit[entry.context];
      }
    }
    std::vector<Location> pending{Automaton::start};
    for (const Edge& edge : program.edges)
      if (edge.site != none && !isIn(edge) && !(isA(edge, SiteKind::Exit) && skipped.contains(edge.context)))
        pending.push_back(edge.to);
    for (std::set<Location> seen; !pending.empty();) {
      const Location location = pending.back();
      pending.pop_back();
      if (!seen.insert(location).second) continue;
      for (const Edge& edge : program.edgesFrom(location))
        edge.site == none ? pending.push_back(edge.to) : isIn(edge) ? take(edge) : void();
    }
  }

  std::set<std::vector<SiteId>> paths;

 private:
  [[nodiscard]] bool isIn(const Edge& edge) const { return edge.site != none && filter_[edge.site]; }
  [[nodiscard]] bool isA(const Edge& edge, SiteKind kind) const {
    return edge.site != none && program_.sites[edge.site].kind == kind;
  }

  void take(const Edge& edge) {
    if (++length_ > maxLength) throw InputError("PATHS has a path of more than 10,000 steps; narrow its filter");
    const size_t before = path_.size();
    if (edge.site != none) path_.push_back(edge.site);
    ++uses_[program_.idOf(edge)];
    Location at = edge.to;
    if (const auto found = returns_.find(at); found != returns_.end()) {
      path_.push_back(skippedCall);
      at = found->second;
    }
    bool goesOn = false;
    for (const Edge& next : program_.edgesFrom(at)) {
      if ((next.site != none && !isIn(next)) || uses_[program_.idOf(next)] == bound_) continue;
      goesOn = true;
      take(next);
    }
    if (!goesOn) paths.insert(path_);
    if (paths.size() > maxPaths || (!goesOn && (sitesInAll_ += path_.size()) > maxSitesInAll))
      throw InputError("PATHS has too many paths; narrow its filter, as in PATHS(@FUNC(f), 1)");
    --uses_[program_.idOf(edge)];
    --length_;
    path_.resize(before);
  }

  const Automaton& program_;
  const Bits& filter_;
  unsigned bound_;
  std::vector<unsigned> uses_;
  std::map<Location, Location> returns_;  // from the entry of a call that is stepped over
  std::vector<SiteId> path_;
  size_t length_ = 0;
  size_t sitesInAll_ = 0;
};

}  // namespace

std::vector<Alternative> boundedPaths(const Automaton& program, const Bits& filter, unsigned bound, SiteSets& sets,
                                      const std::vector<std::string>& names) {
  Bits outside(program.sites.size());
  for (SiteId site = 0; site < program.sites.size(); ++site)
    if (!filter[site]) outside.set(site);
  const Pattern call = repeated(sets, Pattern::step({sets.intern(outside)}));
  std::vector<Alternative> alternatives;
  std::map<std::string, unsigned> uses;
  const PathSearch search(program, filter, bound);
  for (const std::vector<SiteId>& path : search.paths) {
    Alternative goal{names[path[0]] + " [", Pattern::test({})};
    for (const SiteId id : path) {
      goal.pattern = sequence(sets, std::move(goal.pattern), id == skippedCall ? call : Pattern::step({id}));
      if (id == skippedCall) continue;
      goal.site = id;
      if (program.sites[id].kind == SiteKind::Condition) goal.pattern.required.push_back(id);
      if (const Site& site = program.sites[id]; site.kind == SiteKind::Condition)
        goal.name += (goal.name.ends_with('[') ? "" : ", ") + std::to_string(site.span.line) + " " + site.detail;
    }
    goal.name += "]";
    if (const unsigned count = ++uses[goal.name]; count > 1) goal.name += "#" + std::to_string(count);
    alternatives.push_back(std::move(goal));
  }
  return alternatives;
}

}  // namespace cohort::cfa
