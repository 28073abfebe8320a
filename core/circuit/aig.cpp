#include "core/circuit/aig.hpp"

#include <bit>
#include <utility>

#include "core/base/error.hpp"

namespace cohort {

Aig::Aig() : nodes_{{noLit, falseLit}}, table_(64) {}

Lit Aig::addLeaf(uint32_t tag) { return append({noLit, Lit{tag}}); }

Lit Aig::append(Gate node) {
  if (nodes_.size() >= maxNodes) throw InputError("the circuit has more than 50 million gates");
  nodes_.push_back(node);
  return Lit::of(size() - 1);
}

uint32_t& Aig::slot(Lit a, Lit b) {
  const size_t mask = table_.size() - 1;
  size_t at = ((uint64_t{a.code} << 32 | b.code) * 0x9e3779b97f4a7c15ULL) >> 36 & mask;
  while (table_[at] && (nodes_[table_[at]].left != a || nodes_[table_[at]].right != b)) at = (at + 1) & mask;
  return table_[at];
}

void Aig::reserve(size_t nodes) {
  if (2 * nodes <= table_.size()) return;
  table_.assign(std::bit_ceil(2 * nodes), 0);
  nodes_.reserve(table_.size() / 2);
  for (uint32_t node = 1; node < size(); ++node)
    if (isGate(node)) slot(nodes_[node].left, nodes_[node].right) = node;
}

// The two-level rules of Brummayer and Biere (2006) that never add a node; `a` is the operand looked into.
Lit Aig::simplified(Lit a, Lit b) {
  if (!isGate(a.node())) return noLit;
  const auto [x, y] = nodes_[a.node()];
  if (x == ~b || y == ~b) return a.negated() ? b : falseLit;
  if (x == b || y == b) return a.negated() ? makeAnd(b, x == b ? ~y : ~x) : a;
  if (!isGate(b.node())) return noLit;
  const auto [u, v] = nodes_[b.node()];
  if (!b.negated() && (x == ~u || x == ~v || y == ~u || y == ~v)) return a.negated() ? b : falseLit;
  if (a.negated() && b.negated()) {
    if ((x == u && y == ~v) || (x == v && y == ~u)) return ~x;
    if ((y == v && x == ~u) || (y == u && x == ~v)) return ~y;
  }
  return noLit;
}

Lit Aig::makeAnd(Lit a, Lit b) {
  if (b < a) std::swap(a, b);
  if (a == falseLit || a == ~b) return falseLit;
  if (a == trueLit || a == b) return b;
  if (const Lit simple = simplified(b, a); simple != noLit) return simple;
  if (const Lit simple = simplified(a, b); simple != noLit) return simple;
  if (2 * nodes_.size() >= table_.size()) reserve(2 * nodes_.size());
  uint32_t& entry = slot(a, b);
  if (!entry) entry = append({a, b}).node();
  return Lit::of(entry);
}

Lit Aig::makeXor(Lit a, Lit b) {
  const bool flip = a.negated() != b.negated();
  a = Lit::of(a.node());
  b = Lit::of(b.node());
  const Lit both = makeAnd(a, b);
  return makeAnd(~both, ~makeAnd(~a, ~b)) ^ flip;
}

Lit Aig::makeMux(Lit condition, Lit whenTrue, Lit whenFalse) {
  if (condition == trueLit || whenTrue == whenFalse) return whenTrue;
  if (condition == falseLit) return whenFalse;
  if (whenTrue == ~whenFalse) return makeXor(condition, whenFalse);
  const Lit taken = makeAnd(condition, whenTrue);
  return makeOr(taken, makeAnd(~condition, whenFalse));
}

Lit Aig::makeAll(std::span<const Lit> lits) {
  if (lits.size() <= 1) return lits.empty() ? trueLit : lits[0];
  const Lit low = makeAll(lits.first(lits.size() / 2));
  return makeAnd(low, makeAll(lits.subspan(lits.size() / 2)));
}

Lit Aig::makeAny(std::span<const Lit> lits) { return ~makeAll(negated({lits.begin(), lits.end()})); }

}  // namespace cohort
