// The cone solver's clause database. Outside a search, every clause watches two literals that are open at the root,
// or is true there, or is in `units_`.
#include "engines/sat/cone_solver.hpp"

#include <algorithm>
#include <utility>

namespace cohort {

ConeSolver::ConeSolver(const LutNetwork& network, FrameNesting nesting)
    : network_(network), nesting_(nesting), activity_(network.circuit().size()) {
  const Circuit& circuit = network.circuit();
  const size_t nodes = circuit.size();
  watches_.resize(2 * nodes);
  values_.resize(2 * nodes);
  byDefault_.resize(2 * nodes);
  coreStamp_.resize(2 * nodes);
  variables_.resize(nodes);
  phases_.resize(nodes);
  bumpedIn_.resize(nodes);
  seen_.resize(nodes);
  anchors_.resize(circuit.latches.size());
  trail_.reserve(nodes);
  for (const Latch& latch : circuit.latches) {
    byDefault_[(latch.lit ^ (latch.init != Init::One)).code] = true;
    phases_[latch.lit.node()] = latch.init == Init::One;
  }
  computeCones();

  assign(trueLit, noClause);
  std::vector<uint32_t> watchCounts(2 * nodes);
  definitions_.resize(nodes + 1);
  for (uint32_t node = 0; node < nodes; ++node) {
    if (network.isLut(node)) {
      network.forEachClause(node, [&](std::span<const Lit> lits) {
        allocate(lits, everyLevel, Kind::Gate, 0);
        for (const Lit lit : lits.first(std::min<size_t>(2, lits.size()))) ++watchCounts[lit.code];
      });
    }
    definitions_[node + 1] = static_cast<ClauseRef>(arena_.size());
  }
  for (size_t code = 0; code < watches_.size(); ++code)
    if (watchCounts[code]) watches_[code].reserve(watchCounts[code] + 2);
  for (uint32_t node = 0; node < nodes; ++node) {
    for (ClauseRef at = definitions_[node]; at < definitions_[node + 1]; at += headerWords + header(at).size)
      header(at).size == 1 ? assign(*header(at).begin(), at) : watch(at, cones_[node]);
  }
  for (const Lit assumption : circuit.assumptionLits()) addLemma({&assumption, 1}, everyLevel);
}

void ConeSolver::computeCones() {
  const Circuit& circuit = network_.circuit();
  cones_.resize(circuit.size());
  rootCone_.resize(circuit.size());
  const auto addRoot = [&](Lit root, size_t bit) {
    if (!rootCone_[root.node()]) cones_[root.node()] = rootCone_[root.node()] = Mask{1} << bit;
  };
  for (const Lit assumption : circuit.assumptionLits()) addRoot(assumption, maskBits - 1);
  // Neighbouring roots tend to be bits of one word with much the same cone, so they share a mask bit.
  const std::vector<Lit>& roots = network_.roots();
  const size_t others = roots.size() - circuit.latches.size();
  const size_t otherBits = std::min<size_t>(others, 8);
  for (size_t i = others; i < roots.size(); ++i)
    addRoot(roots[i], otherBits + (i - others) * (maskBits - 2 - otherBits) / circuit.latches.size());
  for (size_t i = 0; i < others; ++i) addRoot(roots[i], i * otherBits / others);
  for (uint32_t node = circuit.size(); node-- > 1;) {
    for (const uint32_t operand : network_.lut(node).used()) cones_[operand] |= cones_[node];
    if (!rootCone_[node]) rootCone_[node] = cones_[node] & -cones_[node];
  }
  for (uint32_t node = 0; node < circuit.size(); ++node)
    if (!network_.isLut(node)) rootCone_[node] = 0;
  alwaysNeeded_ = assumptionCone | temporaryCone;
}

ConeSolver::Mask ConeSolver::coneOf(Lit lit) const { return rootCone_[lit.node()]; }

ConeSolver::ClauseRef ConeSolver::allocate(std::span<const Lit> lits, Level level, Kind kind, uint32_t note) {
  const auto clause = static_cast<ClauseRef>(arena_.size());
  if (arena_.size() + headerWords + lits.size() >= noClause) throw std::bad_alloc();
  arena_.resize(arena_.size() + headerWords + lits.size());
  header(clause) = {static_cast<uint32_t>(lits.size()), level, kind, note};
  std::copy(lits.begin(), lits.end(), header(clause).begin());
  return clause;
}

void ConeSolver::watch(ClauseRef clause, Mask cones) {
  Header& head = header(clause);
  const Lit* lits = head.begin();
  const ClauseRef reference = head.size == 2 ? clause | binaryFlag : clause;
  const uint64_t filter = uint64_t{head.level} << maskBits | cones;
  watches_[lits[0].code].push_back({lits[1], reference, filter});
  watches_[lits[1].code].push_back({lits[0], reference, filter});
}

void ConeSolver::attach(ClauseRef clause) {
  Header& head = header(clause);
  if (head.size == 1) return units_.push_back(clause);
  if (head.kind == Kind::Temporary) return watch(clause, temporaryCone);
  // A learnt clause is only worth propagating when its topmost gate is in the query's cones.
  const uint32_t top = head.kind != Kind::Lemma ? std::max_element(head.begin(), head.end())->node() : 0;
  watch(clause, network_.isLut(top) ? cones_[top] : allCones);
}

void ConeSolver::detach(ClauseRef clause) {
  Header& head = header(clause);
  if (head.size == 1) {
    std::erase(units_, clause);
    return;
  }
  for (const Lit lit : std::span(head.begin(), 2)) {
    std::vector<Watch>& list = watches_[lit.code];
    for (size_t i = list.size(); i-- > 0;) {
      if ((list[i].clause & ~binaryFlag) != clause) continue;
      list[i] = list.back();
      list.pop_back();
      break;
    }
  }
}

void ConeSolver::release(ClauseRef clause) {
  Header& head = header(clause);
  if (head.kind == Kind::Lemma) lemmas_[head.note].clause = noClause;
  if (head.kind == Kind::Derived) {
    derivations_[head.note].clause = noClause;
    --derivedClauses_;
  }
  head.kind = Kind::Removed;
  wastedWords_ += headerWords + head.size;
}

/// Simplifies a detached clause by what is fixed at the root, and puts it to work.
void ConeSolver::install(ClauseRef clause) {
  Header& head = header(clause);
  if (std::any_of(head.begin(), head.end(), [&](Lit lit) { return value(lit) > 0; })) return release(clause);
  const Lit* end = std::remove_if(head.begin(), head.end(), [&](Lit lit) { return value(lit) < 0; });
  head.size = static_cast<uint32_t>(end - head.begin());
  if (head.size == 0) head.begin()[head.size++] = falseLit;
  if (head.size > 1 || head.level != everyLevel || head.kind == Kind::Temporary) return attach(clause);
  if (*head.begin() == falseLit) {
    contradictory_ = true;
  } else {
    assign(*head.begin(), noClause);
  }
  release(clause);
}

void ConeSolver::anchor(LemmaId lemma) {
  if (lemmas_[lemma].clause == noClause) return;
  Header& head = header(lemmas_[lemma].clause);
  const Lit* found = std::find_if(head.begin(), head.end(), [&](Lit lit) { return byDefault_[lit.code]; });
  if (found == head.end()) return unanchored_.push_back(lemma);
  anchors_[network_.circuit().leafIndex(found->node())].push_back({lemma, *found});
}

namespace {

/// Sorted and without repeats. A tautology becomes the constant true, an empty clause the constant false.
void normalise(std::span<const Lit> clause, std::vector<Lit>& lits) {
  lits.assign(clause.begin(), clause.end());
  std::sort(lits.begin(), lits.end());
  lits.erase(std::unique(lits.begin(), lits.end()), lits.end());
  if (std::adjacent_find(lits.begin(), lits.end(), [](Lit a, Lit b) { return a == ~b; }) != lits.end())
    lits = {trueLit};
  if (lits.empty()) lits = {falseLit};
}

}  // namespace

LemmaId ConeSolver::addLemma(std::span<const Lit> clause, Level level) {
  finishQuery();
  const auto id = static_cast<LemmaId>(lemmas_.size());
  normalise(clause, learnt_);
  for (const Lit lit : learnt_) alwaysNeeded_ |= coneOf(lit);
  lemmas_.push_back({allocate(learnt_, level, Kind::Lemma, id), 0, level});
  install(lemmas_[id].clause);
  anchor(id);
  return id;
}

void ConeSolver::leaveTrial(LemmaId lemma) {
  finishQuery();
  premiseWithdrawn_ |= std::exchange(lemmas_[lemma].isPremise, false);
}

/// Drops what was learnt from lemmas that are no longer on trial.
void ConeSolver::withdrawDerivations() {
  const bool overgrown = derivations_.size() > 20 * learntLimit_;
  if (!std::exchange(premiseWithdrawn_, false) && !overgrown) return;
  const auto isGone = [&](uint32_t premise) {
    return premise % 2 ? derivations_[premise / 2].withdrawn : !lemmas_[premise / 2].isPremise;
  };
  for (Derivation& derivation : derivations_) {
    if (derivation.withdrawn ||
        (!overgrown && std::none_of(derivation.premises.begin(), derivation.premises.end(), isGone)))
      continue;
    derivation.withdrawn = true;
    if (derivation.clause == noClause) continue;
    detach(derivation.clause);
    release(derivation.clause);
  }
  if (derivedClauses_ == 0) derivations_.clear();
}

void ConeSolver::moveLemma(LemmaId lemma, Level level) {
  leaveTrial(lemma);
  lemmas_[lemma].level = level;
  const ClauseRef clause = lemmas_[lemma].clause;
  if (clause == noClause) return;
  detach(clause);
  header(clause).level = level;
  install(clause);
}

void ConeSolver::removeLemma(LemmaId lemma) {
  leaveTrial(lemma);
  if (lemmas_[lemma].clause == noClause) return;
  detach(lemmas_[lemma].clause);
  release(lemmas_[lemma].clause);
}

void ConeSolver::finishQuery() {
  backtrack(0);
  for (; !temporaries_.empty(); temporaries_.pop_back()) {
    if (header(temporaries_.back()).kind == Kind::Removed) continue;
    detach(temporaries_.back());
    release(temporaries_.back());
  }
  queryClause_ = noClause;
}

/// Propagates new root facts through the whole circuit, then repairs the clauses that this passed over.
void ConeSolver::settleRoot() {
  if (settled_ == trail_.size()) return;
  const Level frame = std::exchange(frame_, everyLevel);
  const Mask domain = std::exchange(domain_, allCones & ~temporaryCone);
  std::vector<ClauseRef> stale;
  while (settled_ < trail_.size() && !contradictory_) {
    contradictory_ = propagate() != noClause;
    for (; settled_ < trail_.size(); ++settled_) {
      const Lit fixed = trail_[settled_];
      if (network_.isLut(fixed.node())) rootGates_.push_back(fixed);
      for (const Watch& entry : watches_[(~fixed).code])
        if (header(entry.clause & ~binaryFlag).kind != Kind::Gate) stale.push_back(entry.clause & ~binaryFlag);
    }
    for (const ClauseRef clause : stale) {
      if (header(clause).kind == Kind::Removed) continue;
      detach(clause);
      install(clause);
    }
    stale.clear();
  }
  std::erase_if(rootGates_, [&](Lit gate) { return contradictory_ || justifyGate(gate) == noLit; });
  // A lemma that lost its anchor for good needs a new one.
  for (const Latch& latch : network_.circuit().latches)
    if (value(latch.lit) != 0)
      for (const Anchor entry : std::exchange(anchors_[network_.circuit().leafIndex(latch.lit.node())], {})) {
        const ClauseRef clause = lemmas_[entry.lemma].clause;
        if (clause == noClause || contradictory_) continue;
        detach(clause);
        install(clause);
        anchor(entry.lemma);
      }
  frame_ = frame;
  domain_ = domain;
}

/// Forgets the learnt clauses that were used longest ago, and closes the gaps in the arena.
void ConeSolver::tidy() {
  if (std::max(learnts_.size(), derivedClauses_) < learntLimit_ && wastedWords_ < arena_.size() / 2 + 4096) return;
  std::erase_if(learnts_, [&](ClauseRef clause) { return header(clause).kind == Kind::Removed; });
  if (learnts_.size() >= learntLimit_) {
    const auto worth = [&](ClauseRef clause) {
      return int64_t{header(clause).note} - int64_t{header(clause).size} * static_cast<int64_t>(learntLimit_ / 32);
    };
    std::sort(learnts_.begin(), learnts_.end(), [&](ClauseRef a, ClauseRef b) { return worth(a) > worth(b); });
    learnts_.resize(learnts_.size() / 2);
    learntLimit_ += queryConflicts_ > learntLimit_ / 2 ? learntLimit_ / 8 : 0;
  }
  if (derivedClauses_ >= learntLimit_) {
    for (size_t oldest = 0; derivedClauses_ > learntLimit_ / 2; ++oldest)
      if (derivations_[oldest].clause != noClause) release(derivations_[oldest].clause);
    learntLimit_ += queryConflicts_ > learntLimit_ / 2 ? learntLimit_ / 8 : 0;
  }
  const ClauseRef first = definitions_.back();
  for (std::vector<Watch>& list : watches_)
    std::erase_if(list, [&](const Watch& entry) { return (entry.clause & ~binaryFlag) >= first; });
  units_.clear();
  std::vector<uint32_t> old(arena_.begin() + first, arena_.end());
  arena_.resize(first);
  wastedWords_ = 0;
  const auto oldHeader = [&](ClauseRef clause) -> Header& { return *reinterpret_cast<Header*>(&old[clause - first]); };
  const auto relocate = [&](ClauseRef& clause) {
    Header& head = oldHeader(clause);
    const bool isQueryClause = head.kind == Kind::Temporary && head.note == UINT32_MAX;
    clause = allocate({head.begin(), head.size}, head.level, head.kind, head.note);
    if (isQueryClause) queryClause_ = clause;
    attach(clause);
  };
  queryClause_ = noClause;
  for (Lemma& lemma : lemmas_)
    if (lemma.clause != noClause) relocate(lemma.clause);
  for (Derivation& derivation : derivations_)
    if (derivation.clause != noClause) relocate(derivation.clause);
  std::for_each(learnts_.begin(), learnts_.end(), relocate);
  std::erase_if(temporaries_, [&](ClauseRef clause) { return oldHeader(clause).kind == Kind::Removed; });
  std::for_each(temporaries_.begin(), temporaries_.end(), relocate);
  std::erase_if(unanchored_, [&](LemmaId lemma) { return lemmas_[lemma].clause == noClause; });
}

bool ConeSolver::satisfiable(const StepQuery& query, const Budget& budget) {
  finishQuery();
  if (++queries_ % 64 == 0) budget.throwIfOverdue();
  queryConflicts_ = 0;
  usedLemmas_.clear();
  activity_.clear();
  withdrawDerivations();
  settleRoot();
  if (contradictory_) return false;
  tidy();
  frame_ = query.frame;
  frameEnd_ = nesting_ == FrameNesting::Nested ? everyLevel : query.frame;
  domain_ = alwaysNeeded_;
  for (const Lit lit : query.assumptions) domain_ |= coneOf(lit);
  if (!query.temporaryClause.empty()) {
    normalise(query.temporaryClause, learnt_);
    for (const Lit lit : learnt_) domain_ |= coneOf(lit);
    const ClauseRef clause = allocate(learnt_, everyLevel, Kind::Temporary, UINT32_MAX);
    install(clause);
    if (header(clause).kind != Kind::Removed) temporaries_.push_back(queryClause_ = clause);
  }
  return search(query.assumptions, budget);
}

std::unique_ptr<StepSolver> makeConeSolver(const LutNetwork& network, FrameNesting nesting) {
  return std::make_unique<ConeSolver>(network, nesting);
}

}  // namespace cohort
