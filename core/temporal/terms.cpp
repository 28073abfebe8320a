#include "core/temporal/terms.hpp"

#include "core/base/error.hpp"

namespace cohort {
namespace {

using Kind = Term::Kind;

constexpr size_t maxRequests = 2'000'000;
constexpr size_t maxMoves = 1000;

[[noreturn]] void tooLarge() { throw InputError("the property needs too large a monitor; use smaller bounds"); }

}  // namespace

Terms::Ref Terms::intern(Term term) {
  if (++requests_ > maxRequests) tooLarge();
  Ref& known = known_[{term.kind, term.a, term.b, term.lit, term.low, term.high, term.strong}];
  if (known) return known;
  const Kind kind = term.kind;
  term.number = static_cast<uint32_t>(terms_.size());
  term.matchesEmpty = kind == Kind::Empty || (kind == Kind::Repeat && term.low == 0) ||
                      (kind == Kind::Throughout && term.a->matchesEmpty) ||
                      (kind == Kind::Either && (term.a->matchesEmpty || term.b->matchesEmpty)) ||
                      ((kind == Kind::Concat || kind == Kind::Both) && term.a->matchesEmpty && term.b->matchesEmpty);
  term.canLoop = kind == Kind::Until || kind == Kind::Release || term.high == unbounded ||
                 (term.a && term.a->canLoop) || (kind < Kind::And && term.b && term.b->canLoop);
  return known = &terms_.emplace_back(term);
}

Terms::Ref Terms::sequence(Kind kind, Ref a, Ref b) {
  if (kind == Kind::Either) {
    if (a == b || b->kind == Kind::Never) return a;
    if (a->kind == Kind::Never) return b;
  } else if (a->kind == Kind::Never || b->kind == Kind::Never ||
             (kind == Kind::Fuse && !(a->goesOn() && b->goesOn()))) {
    return intern({Kind::Never});
  } else if (!a->goesOn() || !b->goesOn()) {
    return a->goesOn() ? a : b;
  }
  return intern({kind, a, b});
}

Terms::Ref Terms::throughout(Lit lit, Ref a) { return a->goesOn() ? intern({Kind::Throughout, a, nullptr, lit}) : a; }

Terms::Ref Terms::repeat(Ref a, uint32_t low, uint32_t high) {
  if (a->matchesEmpty) low = 0;
  if (high == 0 || (!a->goesOn() && low == 0)) return intern({Kind::Empty});
  if (!a->goesOn() || (low == 1 && high == 1)) return a;
  return intern({Kind::Repeat, a, nullptr, {}, low, high});
}

Terms::Ref Terms::connect(Kind kind, Ref a, Ref b) {
  const bool isOr = kind == Kind::Or;
  // Conditions gather on the left, where they decide a disjunction without a guess.
  if (b->kind == Kind::Condition) std::swap(a, b);
  if (a->kind != Kind::Condition) {
    if (b->kind == kind && b->a->kind == Kind::Condition) std::swap(a, b);
    if (a->kind == kind && a->a->kind == Kind::Condition) return connect(kind, a->a, connect(kind, a->b, b));
    return a == b ? a : intern({kind, a, b});
  }
  if (a->lit.isConstant()) return a->is(Lit::constant(isOr)) ? a : b;
  if (b->kind == Kind::Condition) return condition(logic_.makeAnd(a->lit ^ isOr, b->lit ^ isOr) ^ isOr);
  if (b->kind == kind && b->a->kind == Kind::Condition) return connect(kind, connect(kind, a, b->a), b->b);
  return intern({kind, a, b});
}

Terms::Ref Terms::temporal(Kind kind, Ref a, Ref b, bool strong) {
  return intern({.kind = kind, .a = a, .b = b, .strong = strong});
}

std::vector<Terms::Move> Terms::moves(Ref term) {
  std::vector<Move> all;
  const auto add = [&](Lit guard, Ref rest) {
    if (guard == falseLit || rest->kind == Kind::Never) return;
    for (Move& move : all)
      if (move.rest == rest) return void(move.guard = logic_.makeOr(move.guard, guard));
    if (all.size() == maxMoves) tooLarge();
    all.push_back({guard, rest});
  };
  if (term->kind == Kind::Condition) add(term->lit, intern({Kind::Empty}));
  if (!term->a) return all;
  const Kind kind = term->kind;
  const bool startsSecond =
      kind == Kind::Either || ((kind == Kind::Concat || kind == Kind::Both) && term->a->matchesEmpty);
  const bool needsSecond = startsSecond || kind == Kind::Both || kind == Kind::Fuse;
  const std::vector<Move> second = needsSecond ? moves(term->b) : std::vector<Move>{};
  for (const auto& [guard, rest] : moves(term->a)) {
    if (kind == Kind::Concat || kind == Kind::Fuse) add(guard, sequence(kind, rest, term->b));
    if (kind == Kind::Either || (kind == Kind::Both && term->b->matchesEmpty)) add(guard, rest);
    if (kind == Kind::Throughout) add(logic_.makeAnd(guard, term->lit), throughout(term->lit, rest));
    if (kind == Kind::Repeat)
      add(guard, sequence(Kind::Concat, rest,
                          repeat(term->a, term->low - (term->low > 0), term->high - (term->high != unbounded))));
    if (kind != Kind::Both && !(kind == Kind::Fuse && rest->matchesEmpty)) continue;
    for (const Move& other : second)
      add(logic_.makeAnd(guard, other.guard), kind == Kind::Both ? sequence(kind, rest, other.rest) : other.rest);
  }
  if (startsSecond)
    for (const Move& move : second) add(move.guard, move.rest);
  return all;
}

Terms::Ref Terms::unfoldMatches(Ref property) {
  const bool every = property->kind == Kind::EveryMatch;
  const Kind outer = every ? Kind::And : Kind::Or;
  const Kind inner = every ? Kind::Or : Kind::And;
  Ref later = condition(Lit::constant(every));
  Lit ends = falseLit;
  for (const auto& [guard, rest] : moves(property->a)) {
    if (rest->matchesEmpty) ends = logic_.makeOr(ends, guard);
    if (!rest->goesOn()) continue;
    const Ref pending = next(temporal(property->kind, rest, property->b, property->strong));
    later = connect(outer, later, connect(inner, condition(guard ^ every), pending));
  }
  return connect(outer, connect(inner, condition(ends ^ every), unfolded(property->b)), later);
}

Terms::Ref Terms::unfolded(Ref property) {
  const Kind kind = property->kind;
  if (kind == Kind::Condition || kind == Kind::Next) return property;
  if (const auto known = unfolded_.find(property); known != unfolded_.end()) return known->second;
  if (kind == Kind::SomeMatch || kind == Kind::EveryMatch) return unfolded_[property] = unfoldMatches(property);
  const Ref a = unfolded(property->a);
  const Ref b = unfolded(property->b);
  return unfolded_[property] = kind == Kind::Until     ? connect(Kind::Or, b, connect(Kind::And, a, next(property)))
                               : kind == Kind::Release ? connect(Kind::And, b, connect(Kind::Or, a, next(property)))
                                                       : connect(kind, a, b);
}

Lit Terms::possible(Ref property) {
  if (property->kind == Kind::Condition) return property->lit;
  if (property->kind == Kind::Next) return trueLit;
  if (const auto known = possible_.find(property); known != possible_.end()) return known->second;
  const bool isOr = property->kind == Kind::Or;
  const Lit a = possible(property->a);
  return possible_[property] = logic_.makeAnd(a ^ isOr, possible(property->b) ^ isOr) ^ isOr;
}

}  // namespace cohort
