#include "engines/reuse/matching.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/hash.hpp"
#include "core/circuit/simulator.hpp"
#include "engines/reuse/likeness.hpp"

namespace cohort {
namespace {

constexpr size_t maxSiblings = 8;

std::optional<Clause> mapped(const Clause& clause, const NodeMap& map) {
  if (!std::all_of(clause.begin(), clause.end(), [&](Lit lit) { return map.has(lit); })) return std::nullopt;
  return map(clause);
}

}  // namespace

HintMatcher::HintMatcher(const Circuit& circuit, bool byShape) : circuit_(circuit), byShape_(byShape) {
  own_.latches = describeLatches(circuit);
  for (size_t i = 0; i < own_.latches.size(); ++i) latchByName_.emplace(own_.latches[i].name, circuit.latches[i].lit);
  for (const Input& input : circuit.inputs) {
    own_.inputs.push_back(hash64(input.name));
    inputByName_.emplace(own_.inputs.back(), own_.inputs.size() - 1);
  }
}

NodeMap HintMatcher::matchLatches(const Hints& hints) const {
  NodeMap map(hints.latches.size() + 1);
  std::vector<bool> taken(own_.latches.size());
  std::vector<size_t> lost;
  for (size_t i = 0; i < hints.latches.size(); ++i) {
    if (const auto found = latchByName_.find(hints.latches[i].name); found != latchByName_.end()) {
      map.images[i + 1] = found->second;
      taken[circuit_.leafIndex(found->second.node())] = true;
    } else if (byShape_) {
      lost.push_back(i);
    }
  }
  for (size_t kind = 0; kind < Hints::Leaf{}.shapes.size() && !lost.empty(); ++kind) {
    std::multimap<uint32_t, size_t> unclaimed;
    for (size_t i = 0; i < taken.size(); ++i)
      if (!taken[i] && own_.latches[i].shapes[kind]) unclaimed.emplace(own_.latches[i].shapes[kind], i);
    std::erase_if(lost, [&](size_t old) {
      const auto [found, end] = unclaimed.equal_range(hints.latches[old].shapes[kind]);
      if (found == end) return false;
      map.images[old + 1] = circuit_.latches[found->second].lit;
      taken[found->second] = true;
      unclaimed.erase(found);
      return true;
    });
  }
  return map;
}

void HintMatcher::addIfNew(Clause clause, Seeds& seeds) {
  uint64_t hash = 0;
  for (const Lit lit : clause) hash += mix(lit.code);
  if (added_.insert(hash).second) seeds.lemmas.push_back(std::move(clause));
}

void HintMatcher::startOver(Seeds& seeds) {
  added_.clear();
  for (Clause& lemma : std::exchange(seeds.lemmas, {})) addIfNew(std::move(lemma), seeds);
}

void HintMatcher::addLemmas(const Hints& hints, Seeds& seeds) {
  const NodeMap map = matchLatches(hints);
  for (const Clause& lemma : hints.seeds.lemmas)
    if (auto clause = mapped(lemma, map)) addIfNew(std::move(*clause), seeds);
  // Every predicate makes each abstraction dearer, so only the nearest donor that has any gives them.
  if (seeds.predicates.empty()) seeds.predicates = hints.seeds.predicates;
}

void HintMatcher::addFrames(const Hints& hints, Seeds& seeds) const {
  if (hints.seeds.frames.empty()) return;
  const NodeMap map = matchLatches(hints);
  for (const FrameLemma& lemma : hints.seeds.frames)
    if (auto clause = mapped(lemma.clause, map)) seeds.frames.push_back({std::move(*clause), lemma.level, lemma.kind});
}

void HintMatcher::addTraces(const Hints& hints, Seeds& seeds) const {
  if (hints.seeds.traces.empty()) return;
  const NodeMap latches = matchLatches(hints);
  std::vector<std::pair<size_t, size_t>> inputs;
  for (size_t i = 0; i < hints.inputs.size(); ++i)
    if (const auto found = inputByName_.find(hints.inputs[i]); found != inputByName_.end())
      inputs.emplace_back(i, found->second);
  for (const Aim& aim : hints.seeds.aims)
    seeds.aims.push_back({aim.goal, static_cast<uint32_t>(seeds.traces.size()) + aim.trace, aim.step});
  for (const Trace& trace : hints.seeds.traces) {
    Trace& copy = seeds.traces.emplace_back(blankTrace(circuit_, trace.steps.size()));
    for (size_t i = 0; i < trace.initial.size(); ++i)
      if (trace.initial[i] && latches.images[i + 1] != noLit)
        copy.initial[circuit_.leafIndex(latches.images[i + 1].node())] = true;
    for (size_t step = 0; step < trace.steps.size(); ++step)
      for (const auto& [from, to] : inputs) copy.steps[step][to] = trace.steps[step][from];
  }
}

void HintMatcher::addSiblingLemmas(Seeds& seeds) {
  const size_t count = seeds.lemmas.size();
  for (size_t i = 0; i < count; ++i) {
    const Clause lemma = seeds.lemmas[i];
    const std::string& first = circuit_.latchAt(lemma[0].node()).name;
    const size_t close = first.find("].");
    if (close == std::string::npos) continue;
    const std::string scope = first.substr(0, close + 2);
    const auto inScope = [&](Lit lit) { return circuit_.latchAt(lit.node()).name.starts_with(scope); };
    if (!std::all_of(lemma.begin(), lemma.end(), inScope)) continue;
    for (size_t sibling = 0; sibling < maxSiblings; ++sibling) {
      const std::string other = scope.substr(0, scope.rfind('[') + 1) + std::to_string(sibling) + "].";
      Clause clause;
      for (const Lit lit : lemma) {
        const auto found = latchByName_.find(hash64(other + circuit_.latchAt(lit.node()).name.substr(scope.size())));
        if (found == latchByName_.end()) break;
        clause.push_back(found->second ^ lit.negated());
      }
      if (clause.size() < lemma.size()) break;
      addIfNew(std::move(clause), seeds);
    }
  }
}

Hints HintMatcher::detach(Seeds seeds) const {
  const auto renumber = [&](Clause& clause) {
    for (Lit& lit : clause) lit = Lit::of(circuit_.leafIndex(lit.node()) + 1, lit.negated());
  };
  const auto isUnfit = [&](const Clause& clause) {
    return clause.empty() || std::any_of(clause.begin(), clause.end(), [&](Lit lit) {
             return lit.node() >= circuit_.size() || !circuit_.isLatch(lit.node());
           });
  };
  std::erase_if(seeds.lemmas, isUnfit);
  std::erase_if(seeds.frames, [&](const FrameLemma& lemma) { return isUnfit(lemma.clause); });
  std::for_each(seeds.lemmas.begin(), seeds.lemmas.end(), renumber);
  for (FrameLemma& lemma : seeds.frames) renumber(lemma.clause);
  return {own_.latches, own_.inputs, std::move(seeds)};
}

}  // namespace cohort
