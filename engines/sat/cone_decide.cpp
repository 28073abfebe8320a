// The cone solver's decisions. Each function returns a literal to decide, or noLit when its part is satisfied.
// They run only when propagation is complete and free of conflict.
#include <bit>

#include "engines/sat/cone_solver.hpp"

namespace cohort {
namespace {

/// Easy queries end sooner on justification alone; after this many conflicts, activity leads.
constexpr uint32_t conflictsBeforeActivity = 10;

/// Without a newer instruction set than the baseline, std::popcount is a library call.
constexpr auto bitCount = [] {
  std::array<uint8_t, 1U << maxOperands> counts{};
  for (unsigned bits = 0; bits < counts.size(); ++bits) counts[bits] = std::popcount(bits);
  return counts;
}();

}  // namespace

Lit ConeSolver::justifyGate(Lit lit) {
  const Lut& lut = network_.lut(lit.node());
  unsigned assigned = 0;
  unsigned values = 0;  // the saved phase where open
  unsigned gates = 0;   // these would need justifying in turn
  for (unsigned i = 0; i < lut.size; ++i) {
    gates |= unsigned{rootCone_[lut.operands[i]] != 0} << i;
    const int8_t operand = value(Lit::of(lut.operands[i]));
    assigned |= unsigned{operand != 0} << i;
    values |= unsigned{operand == 0 ? phases_[lut.operands[i]] != 0 : operand > 0} << i;
  }
  const Product* best = nullptr;
  int bestCost = INT32_MAX;
  for (const Product& product : lut.cover->of[!lit.negated()]) {
    const unsigned differing = product.care & (product.values ^ values);
    if (differing & assigned) continue;
    const unsigned open = product.care & ~assigned;
    if (!open) return noLit;
    if (const int cost = 2 * (bitCount[differing] + bitCount[open & gates]) + bitCount[open]; cost < bestCost) {
      bestCost = cost;
      best = &product;
    }
  }
  // With no product left the gate cannot have this value; any decision brings the conflict nearer.
  if (!best) return Lit::of(lut.operands[std::countr_one(assigned)]);
  return lut.literal(*best, std::bit_width(best->care & ~assigned) - 1);
}

Lit ConeSolver::satisfyClause(ClauseRef clause, bool byInitialValues) {
  Lit choice = noLit;
  for (const Lit lit : header(clause)) {
    if (value(lit) < 0) continue;
    if (value(lit) > 0 || (byInitialValues && byDefault_[lit.code])) return noLit;
    if (choice == noLit || phases_[lit.node()] != lit.negated()) choice = lit;
  }
  return choice;
}

/// The latch has just left its initial value: each lemma anchored there is true anyway, or moves on.
Lit ConeSolver::satisfyAnchored(uint32_t latch) {
  const Circuit& circuit = network_.circuit();
  std::vector<Anchor>& list = anchors_[circuit.leafIndex(latch)];
  for (size_t i = list.size(); i-- > 0;) {
    if (value(list[i].satisfiedBy) > 0) continue;
    const Lemma& lemma = lemmas_[list[i].lemma];
    if (!inFrame(lemma.level) && lemma.clause != noClause) continue;
    if (lemma.clause != noClause) {
      Lit support = noLit;
      for (const Lit lit : header(lemma.clause)) {
        if (value(lit) < 0 || (value(lit) == 0 && !byDefault_[lit.code])) continue;
        support = lit;
        if (byDefault_[lit.code]) break;
      }
      if (support == noLit) return satisfyClause(lemma.clause, false);
      list[i].satisfiedBy = support;
      if (!byDefault_[support.code]) continue;
      anchors_[circuit.leafIndex(support.node())].push_back(list[i]);
    }
    list[i] = list.back();
    list.pop_back();
  }
  return noLit;
}

Lit ConeSolver::nextDecision() {
  while (queryConflicts_ >= conflictsBeforeActivity && !activity_.empty()) {
    const uint32_t node = activity_.pop();
    if (value(Lit::of(node)) == 0) return Lit::of(node, !phases_[node]);
  }
  Lit decision = noLit;
  for (; progress_.justified < trail_.size(); ++progress_.justified) {
    const Lit lit = trail_[progress_.justified];
    const uint32_t node = lit.node();
    if (byDefault_[(~lit).code]) {
      decision = satisfyAnchored(node);
    } else if (rootCone_[node] && (cones_[node] & domain_)) {
      const ClauseRef reason = variables_[node].reason;
      if (reason < definitions_[node] || reason >= definitions_[node + 1]) decision = justifyGate(lit);
    }
    if (decision != noLit) return decision;
  }
  for (; progress_.rootGates < rootGates_.size(); ++progress_.rootGates) {
    const Lit gate = rootGates_[progress_.rootGates];
    if ((cones_[gate.node()] & domain_) && (decision = justifyGate(gate)) != noLit) return decision;
  }
  for (; progress_.unanchored < unanchored_.size(); ++progress_.unanchored) {
    const Lemma& lemma = lemmas_[unanchored_[progress_.unanchored]];
    if (lemma.clause == noClause || !inFrame(lemma.level)) continue;
    if ((decision = satisfyClause(lemma.clause, false)) != noLit) return decision;
  }
  if (queryClause_ == noClause || header(queryClause_).kind == Kind::Removed) return noLit;
  return satisfyClause(queryClause_, true);
}

}  // namespace cohort
