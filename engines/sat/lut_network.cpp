#include "engines/sat/lut_network.hpp"

#include <algorithm>

namespace cohort {
namespace {

constexpr size_t cutsPerNode = 3;
constexpr int variableCost = 2;  // a variable slows propagation about as much as two clauses

struct Cut {
  Lut lut;
  int below = 0;  // the cost of single-reader operands, which need tables of their own
  int cost = 0;
};

struct Cuts {
  std::array<Cut, cutsPerNode + 1> items;
  size_t count = 0;

  /// Keeps the cheapest, in order.
  void offer(const Cut& cut) {
    size_t at = count;
    for (; at > 0 && cut.cost < items[at - 1].cost; --at) items[at] = items[at - 1];
    items[at] = cut;
    count = std::min(count + 1, cutsPerNode);
  }
};

TruthTable swapWithNext(TruthTable table, unsigned operand) {
  const TruthTable rising = operandTable[operand] & ~operandTable[operand + 1];
  const unsigned distance = 1U << operand;
  return (table & ~(rising | rising << distance)) | (table & rising) << distance | (table >> distance & rising);
}

/// The table of `part`, over the operands of `whole`.
TruthTable widened(const Lut& part, const Lut& whole) {
  TruthTable table = part.table;
  unsigned to = whole.size;
  for (unsigned from = part.size; from-- > 0;) {
    while (whole.operands[--to] != part.operands[from]) {
    }
    for (unsigned at = from; at < to; ++at) table = swapWithNext(table, at);
  }
  return table;
}

bool mergeOperands(const Lut& a, const Lut& b, Lut& merged) {
  for (unsigned i = 0, j = 0; i < a.size || j < b.size;) {
    if (merged.size == maxOperands) return false;
    const uint32_t next = std::min(i < a.size ? a.operands[i] : UINT32_MAX, j < b.size ? b.operands[j] : UINT32_MAX);
    i += i < a.size && a.operands[i] == next;
    j += j < b.size && b.operands[j] == next;
    merged.operands[merged.size++] = next;
  }
  return true;
}

Cuts combine(const Gate& gate, const Cuts& left, const Cuts& right) {
  Cuts cuts;
  for (const Cut& a : std::span(left.items).first(left.count)) {
    for (const Cut& b : std::span(right.items).first(right.count)) {
      Cut cut{.below = a.below + b.below};
      if (!mergeOperands(a.lut, b.lut, cut.lut)) continue;
      const TruthTable x = widened(a.lut, cut.lut);
      const TruthTable y = widened(b.lut, cut.lut);
      cut.lut.table = (gate.left.negated() ? ~x : x) & (gate.right.negated() ? ~y : y);
      cut.lut.cover = &coverOf(cut.lut.table);
      cut.cost = cut.below + static_cast<int>(cut.lut.cover->clauseCount()) + variableCost;
      cuts.offer(cut);
    }
  }
  return cuts;
}

class Mapper {
 public:
  Mapper(const Circuit& circuit, const std::vector<uint32_t>& readers) : circuit_(circuit), readers_(readers) {}

  /// Every gate's cheapest table, whether or not it will be used.
  std::vector<Lut> bestTables() {
    std::vector<Lut> best(circuit_.size());
    slotOf_.resize(circuit_.size());
    for (uint32_t node = 1; node < circuit_.size(); ++node) {
      if (!readers_[node] || !circuit_.isGate(node)) continue;
      const Gate& gate = circuit_.gate(node);
      const Cuts cuts = combine(gate, take(gate.left.node()), take(gate.right.node()));
      best[node] = cuts.items[0].lut;
      if (readers_[node] == 1) keep(node, cuts);
    }
    return best;
  }

 private:
  void keep(uint32_t node, const Cuts& cuts) {
    if (vacant_.empty()) {
      vacant_.push_back(static_cast<uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    slots_[slotOf_[node] = vacant_.back()] = cuts;
    vacant_.pop_back();
  }
  /// The ways a gate may read `node`: as an operand, or by folding it in.
  Cuts take(uint32_t node) {
    Cuts cuts;
    if (circuit_.isGate(node) && readers_[node] == 1) {
      cuts = slots_[slotOf_[node]];
      vacant_.push_back(slotOf_[node]);
    }
    const int ownTable = cuts.count ? cuts.items[0].cost : 0;
    cuts.items[cuts.count++] = {{nullptr, operandTable[0], {node}, 1}, ownTable};
    return cuts;
  }

  const Circuit& circuit_;
  const std::vector<uint32_t>& readers_;
  std::vector<Cuts> slots_;
  std::vector<uint32_t> slotOf_;
  std::vector<uint32_t> vacant_;
};

}  // namespace

LutNetwork::LutNetwork(const Circuit& circuit, std::vector<Lit> roots) : circuit_(circuit), roots_(std::move(roots)) {
  for (const Latch& latch : circuit.latches) roots_.push_back(latch.next);
  std::vector<uint32_t> readers(circuit.size());
  std::vector<bool> needed(circuit.size());
  for (const std::vector<Lit>& lits : {roots_, circuit.assumptionLits()}) {
    for (const Lit lit : lits) {
      readers[lit.node()] = 2;
      needed[lit.node()] = true;
    }
  }
  for (uint32_t node = circuit.size(); node-- > 1;) {
    if (!readers[node] || !circuit.isGate(node)) continue;
    ++readers[circuit.gate(node).left.node()];
    ++readers[circuit.gate(node).right.node()];
  }
  luts_ = Mapper(circuit, readers).bestTables();
  for (uint32_t node = circuit.size(); node-- > 1;) {
    if (!needed[node]) luts_[node] = {};
    for (const uint32_t operand : luts_[node].used()) needed[operand] = true;
  }
}

}  // namespace cohort
