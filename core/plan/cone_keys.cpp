#include "core/plan/cone_keys.hpp"

#include <algorithm>
#include <bit>
#include <map>

#include "core/base/bytes.hpp"

namespace cohort {
namespace {

/// Changes when a cone can get another verdict than a stored one, as `holds` did when dead guards became `vacuous`.
constexpr uint64_t keyGeneration = uint64_t{1} << 48;

std::vector<Lit> rootsOf(const Circuit& circuit, const Property& property) {
  std::vector<Lit> roots{property.target, property.guard};
  if (property.kind != PropertyKind::Live) return roots;
  roots.insert(roots.end(), property.recurring.begin(), property.recurring.end());
  for (const Assumption& fair : circuit.fairness) roots.push_back(fair.lit);
  return roots;
}

/// For each property, the latches it depends on. Reachability is pushed from 64 properties at a time.
std::vector<LatchSet> latchSets(const Circuit& circuit) {
  std::vector<LatchSet> sets(circuit.properties.size(), LatchSet((circuit.latches.size() + 63) / 64));
  for (size_t first = 0; first < sets.size(); first += 64) {
    std::vector<uint64_t> readers(circuit.size());
    for (size_t i = first; i < std::min(first + 64, sets.size()); ++i)
      for (const Lit root : rootsOf(circuit, circuit.properties[i])) readers[root.node()] |= uint64_t{1} << (i - first);
    std::vector<uint32_t> pending;
    const auto pass = [&](uint32_t from, Lit to, uint32_t swept) {
      if (!(readers[from] & ~readers[to.node()])) return;
      readers[to.node()] |= readers[from];
      if (to.node() >= swept) pending.push_back(to.node());
    };
    const auto passOn = [&](uint32_t node, uint32_t swept) {
      if (circuit.isLatch(node)) pass(node, circuit.latchAt(node).next, swept);
      if (!circuit.isGate(node)) return;
      pass(node, circuit.gate(node).left, swept);
      pass(node, circuit.gate(node).right, swept);
    };
    for (uint32_t node = circuit.size(); node-- > 1;) passOn(node, node);
    for (size_t next = 0; next < pending.size(); ++next) passOn(pending[next], 0);
    for (size_t latch = 0; latch < circuit.latches.size(); ++latch)
      for (uint64_t rest = readers[circuit.latches[latch].lit.node()]; rest; rest &= rest - 1)
        sets[first + std::countr_zero(rest)][latch / 64] |= uint64_t{1} << latch % 64;
  }
  return sets;
}

/// Writes logic down, numbering nodes as it first meets them. It can go back to an earlier point.
class Transcript {
 public:
  explicit Transcript(const Circuit& circuit) : circuit_(circuit), numbers_(circuit.size()) {}

  void write(Lit root) {
    for (stack_.assign(1, root); !stack_.empty();) {
      const Lit lit = stack_.back();
      stack_.pop_back();
      const uint32_t node = lit.node();
      uint32_t code = numbers_[node] + 5;
      if (node != 0 && numbers_[node] == 0) {
        visited_.push_back(node);
        numbers_[node] = static_cast<uint32_t>(visited_.size());
        code = circuit_.isGate(node)    ? 0
               : circuit_.isInput(node) ? 1
                                        : 2 + static_cast<uint32_t>(circuit_.latchAt(node).init);
        if (circuit_.isGate(node)) stack_.insert(stack_.end(), {circuit_.gate(node).right, circuit_.gate(node).left});
        if (circuit_.isLatch(node)) stack_.push_back(circuit_.latchAt(node).next);
      }
      out_.number(2 * uint64_t{code} + lit.negated());
    }
  }
  [[nodiscard]] bool has(Lit lit) const { return numbers_[lit.node()] != 0; }
  [[nodiscard]] size_t mark() const { return visited_.size(); }
  void rewind(size_t mark) {
    for (; visited_.size() > mark; visited_.pop_back()) numbers_[visited_.back()] = 0;
  }
  /// The hash of what was written since the last call, chained to `before`.
  Key finish(const Key& before, uint64_t tag) {
    const Key key = out_.key(before).number(tag).digest();
    out_.clear();
    return key;
  }

 private:
  const Circuit& circuit_;
  std::vector<uint32_t> numbers_;
  std::vector<uint32_t> visited_;
  std::vector<Lit> stack_;
  ByteWriter out_;
};

}  // namespace

std::vector<Cone> computeCones(const Circuit& circuit) {
  std::vector<LatchSet> sets = latchSets(circuit);
  std::map<LatchSet, std::vector<size_t>> sharing;
  for (size_t i = 0; i < sets.size(); ++i) sharing[sets[i]].push_back(i);

  std::vector<Cone> cones(sets.size());
  Transcript transcript(circuit);
  for (const Assumption& assumption : circuit.assumptions) transcript.write(assumption.lit);
  const Key assumptions = transcript.finish({}, 0);
  const size_t afterAssumptions = transcript.mark();
  for (const auto& [set, members] : sharing) {
    for (size_t word = 0; word < set.size(); ++word)
      for (uint64_t rest = set[word]; rest; rest &= rest - 1)
        if (const Lit latch = circuit.latches[64 * word + std::countr_zero(rest)].lit; !transcript.has(latch))
          transcript.write(latch);
    const Key state = transcript.finish(assumptions, 0);
    const size_t afterState = transcript.mark();
    for (const size_t member : members) {
      const Property& property = circuit.properties[member];
      for (const Lit root : rootsOf(circuit, property)) transcript.write(root);
      const uint64_t shape = static_cast<uint64_t>(property.kind) + (property.recurring.size() << 2) + keyGeneration;
      cones[member] = {transcript.finish(state, shape), std::move(sets[member])};
      transcript.rewind(afterState);
    }
    transcript.rewind(afterAssumptions);
  }
  return cones;
}

}  // namespace cohort
