#include "engines/certify/inductive_targets.hpp"

#include <algorithm>
#include <numeric>

#include "engines/certify/plain_unrolling.hpp"

namespace cohort {
namespace {

using Members = std::vector<size_t>;

/// Enough for most counterexamples to induction, and too few to waste much on a proof.
constexpr int conflictsForWeeding = 300;

constexpr double secondsPerProof = 0.15;
constexpr size_t minCases = 30;
constexpr size_t maxCases = 4096;

std::vector<Lit> conjunctsOf(const Circuit& circuit, Lit lit) {
  std::vector<Lit> conjuncts{lit};
  for (size_t i = 0; i < conjuncts.size() && conjuncts.size() < maxCases;) {
    const Lit both = conjuncts[i];
    if (both.negated() || !circuit.isGate(both.node())) {
      ++i;
    } else {
      conjuncts[i] = circuit.gate(both.node()).left;
      conjuncts.push_back(circuit.gate(both.node()).right);
    }
  }
  return conjuncts;
}

/// The ways in which a wide comparison in the target can be true. Ruling them out bit by bit is far more predictable.
std::vector<Lit> casesOf(const Circuit& circuit, Lit target) {
  std::vector<Lit> widest;
  for (const Lit conjunct : conjunctsOf(circuit, target))
    if (std::vector<Lit> cases = conjunctsOf(circuit, ~conjunct); cases.size() >= std::max(minCases, widest.size()))
      widest = negated(std::move(cases));
  return widest;
}

class Prover {
 public:
  Prover(const Circuit& circuit, std::span<const Lit> targets, std::span<const Lit> excluded, const Budget& budget)
      : circuit_(circuit),
        targets_(targets),
        excluded_(excluded.begin(), excluded.end()),
        budget_(budget),
        base_(circuit, {}, true),
        runs_(circuit, {}, false) {}

  void run(const InductionLimits& limits, InductiveTargets& found) {
    const Budget whole = budget_;
    const double end = secondsNow() + limits.seconds;
    Members open(targets_.size());
    std::iota(open.begin(), open.end(), 0);
    requireKnown(runs_, 0);
    for (unsigned depth = 1; depth <= limits.maxDepth && !open.empty(); ++depth) {
      budget_ = whole.slice(end + secondsPerProof * static_cast<double>(found.proved.size()) - secondsNow());
      requireKnown(runs_, depth);
      Members group = open;
      std::erase_if(group,
                    [&](size_t member) { return !limits.firstDepths.empty() && limits.firstDepths[member] > depth; });
      do {
        while (!group.empty() && !isInductive(group, depth)) budget_.throwIfOverdue();
      } while (!group.empty() && !isClearAtFirst(group, open, depth));
      if (group.empty()) continue;
      found.invariant.push_back({.depth = depth});
      for (const size_t member : group) {
        found.proved.push_back(member);
        found.invariant.back().clauses.push_back({~targets_[member]});
        excluded_.push_back(targets_[member]);
        for (size_t step = 0; step <= depth; ++step) runs_.require({~targets_[member]}, step);
        std::erase(open, member);
      }
    }
  }

 private:
  void requireKnown(PlainUnrolling& runs, size_t step) {
    runs.requireAssumptions(step);
    for (const Lit target : excluded_) runs.require({~target}, step);
  }

  /// Whether no member can be the first to be true after `depth` steps. If one can, it leaves the group.
  bool isInductive(Members& group, unsigned depth) {
    Cadical& solver = runs_.solver();
    const Lit supposed = solver.newVariable();
    Clause some;
    for (const size_t member : group) {
      for (size_t step = 0; step < depth; ++step) solver.add({~supposed, ~runs_.at(targets_[member], step)});
      some.push_back(runs_.at(targets_[member], depth));
    }
    solver.constrain(some);
    SatAnswer answer = solver.solve({&supposed, 1}, budget_, conflictsForWeeding);
    // One by one is faster than all at once, since each may lean on those before it.
    for (size_t i = 0; i < some.size() && answer == SatAnswer::Undecided; ++i) {
      for (const Lit part : casesOf(circuit_, targets_[group[i]])) {
        const std::array given{supposed, some[i], runs_.at(part, depth)};
        if (solver.solve(given, budget_) != SatAnswer::Unsatisfiable) break;
        solver.add({~given[0], ~given[1], ~given[2]});
      }
      answer = solver.solve(std::array{supposed, some[i]}, budget_);
      if (answer == SatAnswer::Undecided) throw Interrupted();
      if (answer == SatAnswer::Satisfiable || i + 1 == some.size()) break;
      solver.add({~supposed, ~some[i]});
      answer = SatAnswer::Undecided;
    }
    if (answer == SatAnswer::Satisfiable)
      std::erase_if(group, [&](size_t member) { return solver.value(runs_.at(targets_[member], depth)); });
    solver.add({~supposed});
    return answer == SatAnswer::Unsatisfiable;
  }

  /// Whether all members are false in the first `depth` steps. One that is not leaves both lists.
  bool isClearAtFirst(Members& group, Members& open, unsigned depth) {
    Cadical& solver = base_.solver();
    for (size_t step = 0; step < depth; ++step) {
      // A step's assumptions must not hide what happens before it, so they hang on a switch.
      if (step == lasts_.size()) lasts_.push_back(base_.supposeAssumptions(step, step ? lasts_.back() : trueLit));
      for (const size_t member : Members(group)) {
        const Lit reached = base_.at(targets_[member], step);
        const SatAnswer answer =
            reached == falseLit ? SatAnswer::Unsatisfiable : solver.solve(std::array{lasts_[step], reached}, budget_);
        if (answer == SatAnswer::Undecided) throw Interrupted();
        if (answer == SatAnswer::Unsatisfiable) {
          solver.add({~lasts_[step], ~reached});
        } else {
          std::erase(group, member);
          std::erase(open, member);
          return false;
        }
      }
    }
    return true;
  }

  const Circuit& circuit_;
  std::span<const Lit> targets_;
  std::vector<Lit> excluded_;
  Budget budget_;
  PlainUnrolling base_;
  PlainUnrolling runs_;
  std::vector<Lit> lasts_;  // per step of the base case: the assumptions hold up to and including it
};

}  // namespace

InductiveTargets certifyByInduction(const Circuit& circuit, std::span<const Lit> targets, std::span<const Lit> excluded,
                                    const InductionLimits& limits, const Budget& budget) {
  InductiveTargets found;
  try {
    Prover(circuit, targets, excluded, budget).run(limits, found);
  } catch (const Interrupted&) {
    // What was proved at lesser depths stands.
  }
  return found;
}

}  // namespace cohort
