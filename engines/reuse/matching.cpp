#include "engines/reuse/matching.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/hash.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

constexpr size_t maxSiblings = 8;

/// A name without its own identifier: what a rename leaves alone.
uint64_t placeOf(std::string_view name) {
  const size_t dot = name.rfind('.') + 1;
  return mix(hash64(name.substr(0, dot)), hash64(name.substr(std::min(name.find('[', dot), name.size()))));
}

std::optional<Clause> mapped(const Clause& clause, const NodeMap& map) {
  if (!std::all_of(clause.begin(), clause.end(), [&](Lit lit) { return map.has(lit); })) return std::nullopt;
  return map(clause);
}

}  // namespace

HintMatcher::HintMatcher(const Circuit& circuit, bool byShape) : circuit_(circuit), byShape_(byShape) {
  for (const Latch& latch : circuit.latches) {
    own_.latches.push_back({hash64(latch.name), mix(placeOf(latch.name), static_cast<uint64_t>(latch.init))});
    latchByName_.emplace(own_.latches.back().name, latch.lit);
  }
  for (const Input& input : circuit.inputs) {
    own_.inputs.push_back(hash64(input.name));
    inputByName_.emplace(own_.inputs.back(), own_.inputs.size() - 1);
  }
}

NodeMap HintMatcher::matchLatches(const Hints& hints) const {
  NodeMap map(hints.latches.size() + 1);
  std::vector<bool> taken(own_.latches.size());
  std::multimap<uint64_t, size_t> lost;
  for (size_t i = 0; i < hints.latches.size(); ++i) {
    if (const auto found = latchByName_.find(hints.latches[i].name); found != latchByName_.end()) {
      map.images[i + 1] = found->second;
      taken[circuit_.leafIndex(found->second.node())] = true;
    } else if (byShape_) {
      lost.emplace(hints.latches[i].shape, i);
    }
  }
  for (size_t i = 0; i < taken.size() && !lost.empty(); ++i) {
    const auto found = lost.lower_bound(own_.latches[i].shape);
    if (taken[i] || found == lost.end() || found->first != own_.latches[i].shape) continue;
    map.images[found->second + 1] = circuit_.latches[i].lit;
    lost.erase(found);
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
