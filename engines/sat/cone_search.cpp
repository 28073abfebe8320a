// The cone solver's search. Decision level 0 holds what is true in every query, level 1 the unit clauses of this
// query's frame; then come the assumptions, one level each, and the decisions.
#include <algorithm>
#include <bit>
#include <utility>

#include "engines/sat/cone_solver.hpp"

namespace cohort {
namespace {

constexpr uint32_t restartUnit = 100;

uint32_t luby(uint32_t index) {
  while (!std::has_single_bit(index + 1)) index -= std::bit_floor(index) - 1;
  return (index + 1) / 2;
}

}  // namespace

void ConeSolver::assign(Lit lit, ClauseRef reason) {
  values_[lit.code] = 1;
  values_[(~lit).code] = -1;
  variables_[lit.node()] = {reason, depth()};
  trail_.push_back(lit);
}

void ConeSolver::openLevel() {
  if (decisions_.empty()) progress_ = {.justified = static_cast<uint32_t>(trail_.size())};
  progress_.trail = static_cast<uint32_t>(trail_.size());
  decisions_.push_back(progress_);
}

void ConeSolver::backtrack(uint32_t target) {
  if (depth() <= target) return;
  progress_ = decisions_[target];
  const bool searching = target > 0 && queryConflicts_ > 0;
  for (const Lit lit : std::span(trail_).subspan(progress_.trail)) {
    values_[lit.code] = values_[(~lit).code] = 0;
    phases_[lit.node()] = !lit.negated();
    if (searching && bumpedIn_[lit.node()] == queries_) activity_.insert(lit.node());
  }
  trail_.resize(propagated_ = progress_.trail);
  decisions_.resize(target);
}

ConeSolver::ClauseRef ConeSolver::propagate() {
  const int8_t* const values = values_.data();
  const Mask domain = domain_;
  const uint64_t lowestFilter = uint64_t{frame_} << maskBits;
  const bool separate = frameEnd_ != everyLevel;
  while (propagated_ < trail_.size()) {
    const Lit falsified = ~trail_[propagated_++];
    std::vector<Watch>& list = watches_[falsified.code];
    Watch* end = list.data() + list.size();
    ClauseRef conflict = noClause;
    for (Watch* entry = list.data(); entry != end; ++entry) {
      if ((values[entry->blocker.code] > 0) | !(entry->filter & domain) | (entry->filter < lowestFilter)) continue;
      if (separate && !inFrame(static_cast<Level>(entry->filter >> maskBits))) continue;
      const ClauseRef clause = entry->clause & ~binaryFlag;
      if (clause == entry->clause) {
        Header& head = header(clause);
        Lit* const lits = head.begin();
        const Lit other{lits[0].code ^ lits[1].code ^ falsified.code};
        entry->blocker = other;
        if (values[other.code] > 0) continue;
        Lit* replacement = lits + 2;
        while (replacement != head.end() && values[replacement->code] < 0) ++replacement;
        if (replacement != head.end()) {
          if (values[replacement->code] > 0) {
            entry->blocker = *replacement;
            continue;
          }
          lits[0] = other;
          lits[1] = *replacement;
          *replacement = falsified;
          watches_[lits[1].code].push_back(*entry);
          *entry-- = *--end;
          continue;
        }
      }
      if (values[entry->blocker.code] < 0) {
        conflict = clause;
        break;
      }
      assign(entry->blocker, clause);
    }
    list.erase(list.begin() + (end - list.data()), list.end());
    if (conflict != noClause) return conflict;
  }
  return noClause;
}

ConeSolver::ClauseRef ConeSolver::assertUnits() {
  for (const ClauseRef unit : units_) {
    Header& head = header(unit);
    if (!inFrame(head.level) || value(*head.begin()) > 0) continue;
    if (value(*head.begin()) < 0) return unit;
    assign(*head.begin(), unit);
  }
  return noClause;
}

/// Records that the clause being derived depends on `clause`.
void ConeSolver::noteUse(ClauseRef clause) {
  Header& head = header(clause);
  if (head.kind == Kind::Gate) return;
  learntLevel_ = std::min(learntLevel_, head.level);
  learntIsTemporary_ |= head.kind == Kind::Temporary;
  if (head.kind == Kind::Learnt) head.note = conflicts_;
  if (head.level != trialLevel) return;
  premises_.push_back(2 * head.note + (head.kind != Kind::Lemma));
  if (head.kind == Kind::Lemma) lemmas_[head.note].isPremise = true;
}

bool ConeSolver::isRedundant(Lit lit) {
  const ClauseRef reason = variables_[lit.node()].reason;
  if (reason == noClause) return false;
  Header& head = header(reason);
  // A shorter clause is not worth tying it to fewer frames.
  if (head.level < learntLevel_ || (head.kind == Kind::Temporary && !learntIsTemporary_)) return false;
  for (const Lit other : head)
    if (!seen_[other.node()] && variables_[other.node()].depth > 0) return false;
  noteUse(reason);
  return true;
}

/// Leaves the first-UIP clause in `learnt_`, its asserting literal first.
void ConeSolver::analyze(ClauseRef conflict) {
  learnt_.assign(1, noLit);
  learntLevel_ = everyLevel;
  learntIsTemporary_ = false;
  premises_.clear();
  uint32_t pending = 0;
  size_t position = trail_.size();
  Lit pivot = noLit;
  do {
    noteUse(conflict);
    for (const Lit lit : header(conflict)) {
      const uint32_t node = lit.node();
      if (lit == pivot || seen_[node] || variables_[node].depth == 0) continue;
      seen_[node] = true;
      activity_.bump(node);
      bumpedIn_[node] = queries_;
      variables_[node].depth == depth() ? void(++pending) : learnt_.push_back(lit);
    }
    while (!seen_[trail_[--position].node()]) {
    }
    pivot = trail_[position];
    seen_[pivot.node()] = false;
    conflict = variables_[pivot.node()].reason;
  } while (--pending > 0);
  learnt_[0] = ~pivot;
  marked_ = learnt_;
  learnt_.erase(std::remove_if(learnt_.begin() + 1, learnt_.end(), [&](Lit lit) { return isRedundant(lit); }),
                learnt_.end());
  for (const Lit lit : marked_) seen_[lit.node()] = false;
  activity_.decay();
}

void ConeSolver::learn() {
  if (learnt_.size() == 1 && learntLevel_ == everyLevel && !learntIsTemporary_) {
    backtrack(0);
    assign(learnt_[0], noClause);
    return;
  }
  uint32_t target = 1;
  if (learnt_.size() > 1) {
    const auto shallower = [&](Lit a, Lit b) { return variables_[a.node()].depth < variables_[b.node()].depth; };
    std::iter_swap(learnt_.begin() + 1, std::max_element(learnt_.begin() + 1, learnt_.end(), shallower));
    target = variables_[learnt_[1].node()].depth;
  }
  backtrack(target);
  const bool onTrial = learntLevel_ == trialLevel;
  const Kind kind = learntIsTemporary_ ? Kind::Temporary : onTrial ? Kind::Derived : Kind::Learnt;
  const ClauseRef clause =
      allocate(learnt_, learntLevel_, kind, onTrial ? static_cast<uint32_t>(derivations_.size()) : conflicts_);
  if (onTrial) derivations_.push_back({.clause = kind == Kind::Derived ? clause : noClause, .premises = premises_});
  kind == Kind::Derived ? void(++derivedClauses_)
                        : (kind == Kind::Temporary ? temporaries_ : learnts_).push_back(clause);
  attach(clause);
  assign(learnt_[0], clause);
}

/// Stamps the assumptions that a conflict, or an assumption found false, goes back to.
void ConeSolver::explain(ClauseRef conflict, Lit failedAssumption) {
  marked_.clear();
  premises_.clear();
  const auto mark = [&](Lit lit) {
    if (seen_[lit.node()] || variables_[lit.node()].depth == 0) return;
    seen_[lit.node()] = true;
    marked_.push_back(lit);
  };
  const auto markClause = [&](ClauseRef clause) {
    noteUse(clause);
    for (const Lit lit : header(clause)) mark(lit);
  };
  if (conflict == noClause) {
    coreStamp_[failedAssumption.code] = queries_;
    mark(failedAssumption);
  } else {
    markClause(conflict);
  }
  for (size_t i = 0; i < marked_.size(); ++i) {
    const ClauseRef reason = variables_[marked_[i].node()].reason;
    reason == noClause ? void(coreStamp_[(~marked_[i]).code] = queries_) : markClause(reason);
  }
  for (const Lit lit : marked_) seen_[lit.node()] = false;
  traceUsedLemmas();
}

void ConeSolver::traceUsedLemmas() {
  while (!premises_.empty()) {
    const uint32_t index = premises_.back() / 2;
    const bool isLemma = premises_.back() % 2 == 0;
    premises_.pop_back();
    if (std::exchange(isLemma ? lemmas_[index].usedIn : derivations_[index].usedIn, queries_) == queries_) continue;
    isLemma ? usedLemmas_.push_back(index)
            : void(premises_.insert(premises_.end(), derivations_[index].premises.begin(),
                                    derivations_[index].premises.end()));
  }
}

bool ConeSolver::search(std::span<const Lit> assumptions, const Budget& budget) {
  uint32_t restarts = 1;
  uint32_t nextRestart = restartUnit;
  while (true) {
    ClauseRef conflict = noClause;
    if (depth() == 0) {
      settleRoot();
      if (contradictory_) return false;
      openLevel();
      conflict = assertUnits();
    }
    if (conflict == noClause) conflict = propagate();
    if (conflict != noClause) {
      if (depth() <= assumptions.size() + 1) {
        explain(conflict, noLit);
        return false;
      }
      ++conflicts_;
      ++queryConflicts_;
      analyze(conflict);
      learn();
    } else if (queryConflicts_ >= nextRestart) {
      nextRestart = queryConflicts_ + restartUnit * luby(++restarts);
      backtrack(1);
      backtrack(0);
      budget.throwIfOverdue();
      tidy();
    } else if (depth() <= assumptions.size()) {
      const Lit assumption = assumptions[depth() - 1];
      if (value(assumption) < 0) {
        explain(noClause, assumption);
        return false;
      }
      openLevel();
      if (value(assumption) == 0) assign(assumption, noClause);
    } else {
      const Lit decision = nextDecision();
      if (decision == noLit) return true;
      openLevel();
      assign(decision, noClause);
    }
  }
}

}  // namespace cohort
