// A monitor has a latch for each obligation that can be pending, which all attempts share. Where a disjunction cannot
// be decided in its own step, a free input guesses. An assertion that needs no guess fails when an obligation does; any
// other fails when one chosen attempt meets all the obligations of its negation. Strong obligations are tracked by the
// breakpoint construction (Miyano and Hayashi, 1984).
#include "core/temporal/monitor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/temporal/terms.hpp"

namespace cohort {
namespace {

using Op = Formula::Op;
using Kind = Term::Kind;
using Ref = Terms::Ref;

constexpr size_t maxSteps = 2'000'000;

class MonitorBuilder {
 public:
  MonitorBuilder(Circuit& circuit, Role role, const MonitorInputs& inputs, const std::string& name)
      : circuit_(circuit), role_(role), inputs_(inputs), name_(name), terms_(circuit) {}

  void build(const Claim& claim) {
    const Formula* core = &claim.formula;
    Lit trigger = circuit_.makeAnd(inputs_.enabled, ~inputs_.disabled);
    bool once = claim.startsOnce;
    if (once && core->op == Op::Always && role_ != Role::Cover) {
      core = core->parts.data();
      once = false;
      if (role_ == Role::Assume && claim.clock.empty() && trigger == trueLit && core->op == Op::Eventually &&
          core->parts[0].isCondition())
        return circuit_.fairness.push_back({condition(core->parts[0]), name_});
    }
    if (once) trigger = circuit_.makeAnd(trigger, ~delayed(trueLit));
    for (; core->op == Op::Implies; core = &core->parts[1]) {
      once &= core->parts[0].isCondition();
      trigger = matches(sequence(core->parts[0]), trigger);
    }
    const Ref wanted = property(*core, false);
    if (role_ == Role::Assume) {
      const Obligations all = require(survey(wanted), trigger);
      circuit_.assumptions.push_back({~all.violated, name_});
      if (all.settled != trueLit) circuit_.fairness.push_back({all.settled, name_});
      return connect(all, trueLit);
    }
    Property result{name_, role_ == Role::Cover ? PropertyKind::Cover : PropertyKind::Assert};
    if (role_ == Role::Cover) {
      const bool isSequence = wanted->kind == Kind::SomeMatch && wanted->b->is(trueLit);
      isSequence ? void(result.target = matches(wanted->a, trigger)) : witness(result, wanted, trigger, once);
    } else if (const Survey found = survey(wanted); found.guesses || found.owes) {
      if (found.owes) result.kind = PropertyKind::Live;
      witness(result, property(*core, true), trigger, once);
    } else {
      const Obligations all = require(found, trigger);
      connect(all, trueLit);
      result.target = all.violated;
    }
    if (role_ == Role::Assert) result.guard = trigger;
    circuit_.properties.push_back(std::move(result));
  }

 private:
  struct Survey {
    Ref root;
    std::vector<Ref> pending;
    bool guesses = false;
    bool owes = false;
  };
  struct Obligation {
    Lit latch;
    Lit owedLatch = falseLit;  // it has been pending since all strong obligations were last met
    Lit next = falseLit;
    Lit owedNext = falseLit;
  };
  struct Obligations {
    std::vector<Obligation> each;
    std::map<Ref, size_t> positions;
    Lit violated = falseLit;
    Lit settled = trueLit;
    Lit busy = falseLit;
  };

  Lit addLatch() { return circuit_.addLatch(fmt::format("{}$s{}", name_, latches_++), Init::Zero); }
  Lit addGuess() { return circuit_.addInput(fmt::format("{}$g{}", name_, guesses_++)); }
  Lit unlessDisabled(Lit lit) { return circuit_.makeAnd(lit, ~inputs_.disabled); }
  Lit delayed(Lit lit) {
    const Lit latch = addLatch();
    circuit_.setNext(latch, lit);
    return latch;
  }
  Lit since(Lit kept, Lit began) {
    const Lit latch = addLatch();
    const Lit now = circuit_.makeOr(began, circuit_.makeAnd(kept, latch));
    circuit_.setNext(latch, now);
    return now;
  }

  Lit condition(const Formula& formula) {
    if (formula.op == Op::Operand) return inputs_.operands.at(formula.operand);
    if (const auto known = conditions_.find(&formula); known != conditions_.end()) return known->second;
    const Lit a = condition(formula.parts[0]);
    const Lit b = condition(formula.parts.back());
    const Op op = formula.op;
    return conditions_[&formula] = op == Op::Not             ? ~a
                                   : op == Op::And           ? circuit_.makeAnd(a, b)
                                   : op == Op::Or            ? circuit_.makeOr(a, b)
                                   : op == Op::Implies       ? circuit_.makeOr(~a, b)
                                   : op == Op::Yesterday     ? delayed(a)
                                   : op == Op::WeakYesterday ? ~delayed(~a)
                                   : op == Op::Once          ? since(trueLit, a)
                                   : op == Op::Historically  ? ~since(trueLit, ~a)
                                                             : since(a, b);
  }

  [[nodiscard]] uint32_t bound(uint32_t index) const {
    if (index == Formula::unbounded) return Terms::unbounded;
    const int64_t value = inputs_.bounds.at(index);
    if (value < 0 || value > maxTemporalBound)
      throw InputError(fmt::format("the bound {} is not between 0 and {}", value, maxTemporalBound));
    return static_cast<uint32_t>(value);
  }

  Ref sequence(const Formula& formula) {
    if (formula.isCondition()) return terms_.condition(condition(formula));
    const Ref first = sequence(formula.parts[0]);
    const Ref last = formula.parts.size() == 1 ? first : sequence(formula.parts[1]);
    if (formula.op == Op::Throughout) return terms_.throughout(first->lit, last);
    if (formula.op == Op::And || formula.op == Op::Or)
      return terms_.sequence(formula.op == Op::And ? Kind::Both : Kind::Either, first, last);
    const uint32_t low = bound(formula.low);
    const uint32_t high = bound(formula.high);
    if (low > high) throw InputError(fmt::format("the range {}:{} is empty", low, high));
    const auto after = [&](Lit filler, uint32_t least, uint32_t most) {
      return terms_.sequence(Kind::Concat, terms_.repeat(terms_.condition(filler), least, most), last);
    };
    if (formula.op == Op::Repeat) return terms_.repeat(first, low, high);
    if (formula.op == Op::Goto) return terms_.repeat(after(~first->lit, 0, Terms::unbounded), low, high);
    if (formula.parts.size() == 1) return after(trueLit, low, high);
    if (high == 0) return terms_.sequence(Kind::Fuse, first, last);
    const Ref apart =
        terms_.sequence(Kind::Concat, first, after(trueLit, std::max(low, 1U) - 1, high - (high != Terms::unbounded)));
    return low > 0 ? apart : terms_.sequence(Kind::Either, terms_.sequence(Kind::Fuse, first, last), apart);
  }

  Ref property(const Formula& formula, bool negated) {
    const auto constant = [&](bool value) { return terms_.condition(Lit::constant(value != negated)); };
    const auto part = [&](size_t i) { return property(formula.parts[i], negated); };
    const auto temporal = [&](Kind kind, Kind dual, Ref a, Ref b, bool strong) {
      return terms_.temporal(negated ? dual : kind, a, b, strong != negated);
    };
    const auto matched = [&](const Formula& of, bool strong) {
      return temporal(Kind::SomeMatch, Kind::EveryMatch, sequence(of), constant(true), strong);
    };
    const Op op = formula.op;
    if (formula.isCondition()) return terms_.condition(condition(formula) ^ negated);
    // As the standard says, a bare sequence is strong in a cover and weak elsewhere.
    if (formula.isSequence()) return matched(formula, role_ == Role::Cover);
    if (op == Op::Strong || op == Op::Weak) return matched(formula.parts[0], op == Op::Strong);
    if (op == Op::Not) return property(formula.parts[0], !negated);
    if (op == Op::Next) return terms_.next(part(0));
    if (op == Op::Always) return temporal(Kind::Release, Kind::Until, constant(false), part(0), false);
    if (op == Op::Eventually) return temporal(Kind::Until, Kind::Release, constant(true), part(0), true);
    const Ref left = op == Op::Implies ? sequence(formula.parts[0]) : part(0);
    const Ref right = part(1);
    if (op == Op::Implies) return temporal(Kind::EveryMatch, Kind::SomeMatch, left, right, false);
    if (op == Op::Release) return temporal(Kind::Release, Kind::Until, left, right, false);
    if (op == Op::And || op == Op::Or)
      return terms_.connect((op == Op::And) != negated ? Kind::And : Kind::Or, left, right);
    return temporal(Kind::Until, Kind::Release, left, right, op == Op::Until);
  }

  /// True in each step in which a match ends that began with the trigger.
  Lit matches(Ref root, Lit trigger) {
    std::vector<std::pair<Ref, Lit>> states{{root, trigger}};
    std::map<Ref, std::pair<Lit, Lit>> latches;  // and their next states
    Lit ends = falseLit;
    for (size_t at = 0; at < states.size(); ++at) {
      for (const auto& [guard, rest] : terms_.moves(states[at].first)) {
        const Lit taken = circuit_.makeAnd(states[at].second, guard);
        if (rest->matchesEmpty) ends = circuit_.makeOr(ends, taken);
        if (!rest->goesOn()) continue;
        const auto [entry, isNew] = latches.try_emplace(rest);
        auto& [latch, next] = entry->second;
        if (isNew) states.emplace_back(rest, unlessDisabled(latch = addLatch()));
        circuit_.setNext(latch, next = circuit_.makeOr(next, taken));
      }
    }
    return ends;
  }

  /// When to take the left side of a disjunction, or noLit if both may be worth a try.
  Lit decided(Ref either) {
    const Lit left = terms_.possible(either->a);
    return either->a->kind == Kind::Condition || circuit_.makeAnd(left, terms_.possible(either->b)) == falseLit ? left
                                                                                                                : noLit;
  }

  Survey survey(Ref root) {
    Survey found{root};
    std::set<Ref> seen;
    for (std::vector<Ref> stack{terms_.unfolded(root)}; !stack.empty();) {
      const Ref term = stack.back();
      stack.pop_back();
      if (term->kind == Kind::Condition || !seen.insert(term).second) continue;
      if (term->kind == Kind::Next) {
        found.pending.push_back(term->a);
        found.owes |= term->a->isOwed();
        stack.push_back(terms_.unfolded(term->a));
      } else {
        found.guesses |= term->kind == Kind::Or && decided(term) == noLit;
        stack.insert(stack.end(), {term->b, term->a});
      }
    }
    return found;
  }

  void demand(Obligations& all, Ref term, Lit when, Lit owed) {
    if (when == falseLit) return;
    if (++steps_ > maxSteps) throw InputError("the property needs too large a monitor");
    if (term->kind == Kind::Condition) {
      all.violated = circuit_.makeOr(all.violated, circuit_.makeAnd(when, ~term->lit));
    } else if (term->kind == Kind::Next) {
      Obligation& obligation = all.each[all.positions.at(term->a)];
      obligation.next = circuit_.makeOr(obligation.next, when);
      if (obligation.owedLatch != falseLit) obligation.owedNext = circuit_.makeOr(obligation.owedNext, owed);
    } else {
      Lit left = term->kind == Kind::And ? trueLit : decided(term);
      if (left == noLit) {
        const Lit preferred = circuit_.makeOr(addGuess(), ~terms_.possible(term->b));
        left = circuit_.makeAnd(preferred, terms_.possible(term->a));
      }
      for (const auto& [side, taken] :
           {std::pair(term->a, left), {term->b, term->kind == Kind::And ? trueLit : ~left}}) {
        const Lit owedThere = circuit_.makeAnd(owed, taken);
        demand(all, side, circuit_.makeAnd(when, taken), owedThere);
      }
    }
  }

  /// With `tracksDebt`, `settled` is true infinitely often just if no strong obligation is put off for ever.
  Obligations require(const Survey& found, Lit trigger, bool tracksDebt = true, bool onlyWhenIdle = false) {
    Obligations all;
    for (const Ref term : found.pending) {
      all.positions[term] = all.each.size();
      all.each.push_back({addLatch(), tracksDebt && term->isOwed() ? addLatch() : falseLit});
      all.busy = circuit_.makeOr(all.busy, unlessDisabled(all.each.back().latch));
      all.settled = circuit_.makeAnd(all.settled, ~unlessDisabled(all.each.back().owedLatch));
    }
    demand(all, terms_.unfolded(found.root), onlyWhenIdle ? circuit_.makeAnd(trigger, ~all.busy) : trigger, falseLit);
    for (size_t i = 0; i < all.each.size(); ++i) {
      const Lit active = unlessDisabled(all.each[i].latch);
      const Lit owedLatch = all.each[i].owedLatch;
      const Lit owed =
          owedLatch == falseLit ? falseLit : circuit_.makeAnd(active, circuit_.makeOr(all.settled, owedLatch));
      demand(all, terms_.unfolded(found.pending[i]), active, owed);
    }
    return all;
  }

  void connect(const Obligations& all, Lit survives) {
    for (const Obligation& obligation : all.each) {
      circuit_.setNext(obligation.latch, circuit_.makeAnd(obligation.next, survives));
      if (obligation.owedLatch != falseLit)
        circuit_.setNext(obligation.owedLatch, circuit_.makeAnd(obligation.owedNext, survives));
    }
  }

  /// Follows one attempt at a time. The target is met when it has no obligation left; a Live property also recurs while
  /// the attempt goes on for ever, so it gets no second one.
  void witness(Property& result, Ref wanted, Lit trigger, bool once) {
    const bool live = result.kind == PropertyKind::Live;
    const Survey found = survey(wanted);
    Lit start = trigger;
    if (!once && !found.pending.empty()) start = circuit_.makeAnd(start, addGuess());
    if (!once && live) {
      const Lit used = circuit_.addLatch(name_ + std::string(lastingSuffix), Init::Zero);
      circuit_.setNext(used, circuit_.makeOr(used, start));
      start = circuit_.makeAnd(start, ~used);
    }
    const Obligations all = require(found, start, live, true);
    connect(all, ~all.violated);
    result.target = circuit_.makeAnd(circuit_.makeOr(start, all.busy), ~all.violated);
    for (const Obligation& obligation : all.each) result.target = circuit_.makeAnd(result.target, ~obligation.next);
    if (live) result.recurring = {circuit_.makeAnd(all.busy, all.settled)};
  }

  Circuit& circuit_;
  Role role_;
  const MonitorInputs& inputs_;
  const std::string& name_;
  Terms terms_;
  std::map<const Formula*, Lit> conditions_;
  size_t latches_ = 0;
  size_t guesses_ = 0;
  size_t steps_ = 0;
};

}  // namespace

void addMonitor(Circuit& circuit, const Claim& claim, Role role, const MonitorInputs& inputs, const std::string& name) {
  MonitorBuilder(circuit, role, inputs, name).build(claim);
}

}  // namespace cohort
