#include "engines/reduce/reduction.hpp"

#include <algorithm>
#include <utility>

#include "core/circuit/cone.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

/// Copies the nodes marked in `wanted`, in order. `origins` gets the source of each new node.
NodeMap rebuild(const Circuit& source, const std::vector<bool>& wanted, const NodeMap& merged, Circuit& target,
                std::vector<Lit>& origins) {
  NodeMap map(source.size());
  origins.assign(1, falseLit);
  target.reserve(std::count(wanted.begin(), wanted.end(), true) + 1);
  for (uint32_t node = 1; node < source.size(); ++node) {
    Lit& image = map.images[node];
    if (merged.images[node] != noLit && map.has(merged.images[node])) {
      image = map(merged.images[node]);
    } else if (!wanted[node]) {
      continue;
    } else if (source.isGate(node)) {
      image = target.makeAnd(map(source.gate(node).left), map(source.gate(node).right));
    } else {
      image = source.isLatch(node) ? target.addLatch({}, source.latchAt(node).init) : target.addInput({});
    }
    if (target.size() > origins.size()) origins.push_back(Lit::of(node, image.negated()));
  }
  for (Latch& latch : target.latches) latch.next = map(source.latchAt(origins[latch.lit.node()].node()).next);
  for (const Assumption& assumption : source.assumptions)
    if (map(assumption.lit) != trueLit) target.assumptions.push_back({map(assumption.lit)});
  return map;
}

std::vector<bool> coneWithAssumptions(const Circuit& circuit, std::span<const Lit> targets, const NodeMap& merged) {
  std::vector<Lit> roots = circuit.assumptionLits();
  roots.insert(roots.end(), targets.begin(), targets.end());
  std::vector<bool> cone = coneOf(circuit, roots, Reach::Sequential);
  // A representative may lie outside the cone, and brings its own.
  for (size_t before = 0; before < roots.size();) {
    before = roots.size();
    for (uint32_t node = 1; node < circuit.size(); ++node)
      if (const Lit lit = merged.images[node]; cone[node] && lit != noLit && !lit.isConstant() && !cone[lit.node()])
        roots.push_back(lit);
    if (before < roots.size()) cone = coneOf(circuit, roots, Reach::Sequential);
  }
  return cone;
}

}  // namespace

Reduction::Reduction(const Circuit& original, std::span<const Lit> targets, const std::vector<Merge>& merges)
    : original_(original) {
  NodeMap merged(original.size());
  for (const Merge& merge : merges) merged.images[merge.node] = merge.representative;
  const std::vector<bool> cone = coneWithAssumptions(original, targets, merged);
  // Constants stand by themselves, but an equivalence may owe its proof to one outside the cone.
  const bool onlyConstants =
      std::all_of(merges.begin(), merges.end(), [&](const Merge& merge) { return merge.byPropagation; });
  for (const auto& [node, representative, byPropagation] : merges) {
    if (onlyConstants && !cone[node]) continue;
    const Lit lit = Lit::of(node);
    if (representative.isConstant()) {
      justification_.clauses.push_back({lit ^ (representative == falseLit)});
    } else {
      justification_.clauses.push_back({~lit, representative});
      justification_.clauses.push_back({lit, ~representative});
    }
  }
  forward_ = rebuild(original, cone, merged, reduced_, backward_);
  targets_ = forward_({targets.begin(), targets.end()});
  if (justification_.clauses.empty()) return;

  // Merging leaves logic that nothing reads any more.
  const Circuit first = std::exchange(reduced_, {});
  const NodeMap none(first.size());
  std::vector<Lit> origins;
  const NodeMap second = rebuild(first, coneWithAssumptions(first, targets_, none), none, reduced_, origins);
  targets_ = second(targets_);
  for (Lit& image : forward_.images) image = image != noLit && second.has(image) ? second(image) : noLit;
  for (Lit& origin : origins) origin = backward_[origin.node()] ^ origin.negated();
  backward_ = std::move(origins);
}

std::optional<Clause> Reduction::reduce(const Clause& clause) const {
  Clause reduced;
  for (const Lit lit : clause) {
    if (lit.node() >= original_.size() || !forward_.has(lit) || forward_(lit) == trueLit) return std::nullopt;
    const Lit image = forward_(lit);
    if (image == falseLit || std::count(reduced.begin(), reduced.end(), image)) continue;
    if (!reduced_.isLatch(image.node()) || std::count(reduced.begin(), reduced.end(), ~image)) return std::nullopt;
    reduced.push_back(image);
  }
  return reduced;
}

Seeds Reduction::reduce(const Seeds& seeds) const {
  Seeds reduced{.aims = seeds.aims};
  for (const Clause& lemma : seeds.lemmas)
    if (auto clause = reduce(lemma)) reduced.lemmas.push_back(std::move(*clause));
  for (const FrameLemma& lemma : seeds.frames)
    if (auto clause = reduce(lemma.clause)) reduced.frames.push_back({std::move(*clause), lemma.level, lemma.kind});
  const auto source = [&](Lit leaf) { return original_.leafIndex(restore(leaf).node()); };
  for (const Trace& trace : seeds.traces) {
    Trace& copy = reduced.traces.emplace_back(blankTrace(reduced_, trace.steps.size()));
    for (size_t i = 0; i < reduced_.latches.size(); ++i)
      copy.initial[i] = trace.initial[source(reduced_.latches[i].lit)];
    for (size_t i = 0; i < reduced_.inputs.size(); ++i)
      for (size_t step = 0, from = source(reduced_.inputs[i].lit); step < trace.steps.size(); ++step)
        copy.steps[step][i] = trace.steps[step][from];
  }
  return reduced;
}

Lit Reduction::restore(Lit lit) const {
  if (lit.node() < reduced_.size()) return backward_[lit.node()] ^ lit.negated();
  return Lit::of(lit.node() - reduced_.size() + original_.size(), lit.negated());
}

Clause Reduction::restore(const Clause& clause) const {
  Clause restored(clause.size());
  std::transform(clause.begin(), clause.end(), restored.begin(), [&](Lit lit) { return restore(lit); });
  return restored;
}

InvariantStage Reduction::restore(const InvariantStage& stage) const {
  InvariantStage restored{.depth = stage.depth};
  for (const Clause& clause : stage.clauses) restored.clauses.push_back(restore(clause));
  for (const Gate& gate : stage.gates) restored.gates.push_back({restore(gate.left), restore(gate.right)});
  return restored;
}

Trace Reduction::restore(const Trace& trace) const {
  Trace restored = blankTrace(original_, trace.steps.size());
  const auto source = [&](Lit leaf) { return original_.leafIndex(restore(leaf).node()); };
  for (size_t i = 0; i < reduced_.latches.size(); ++i)
    restored.initial[source(reduced_.latches[i].lit)] = trace.initial[i];
  for (size_t i = 0; i < reduced_.inputs.size(); ++i)
    for (size_t step = 0, to = source(reduced_.inputs[i].lit); step < trace.steps.size(); ++step)
      restored.steps[step][to] = trace.steps[step][i];
  return restored;
}

}  // namespace cohort
