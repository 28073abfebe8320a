#include "engines/paths/rounds.hpp"

#include <set>

namespace cohort::paths {
namespace {

constexpr size_t maxAlternatives = 8;
constexpr int maxStrengthenings = 3;
constexpr size_t maxEdgesMerged = 2000;
constexpr const char* roundTag = "round.";

/// Where the program may be, part of the way through a merged round.
struct Junction {
  Exprs values;
  Expr reached;                                           // the program's own condition for being here
  std::map<std::pair<uint32_t, bool>, Expr> guideStates;  // with whether it has accepted: the condition for that too
  size_t ways;

  void absorb(const Junction& other) {
    for (size_t i = 0; i < values.size(); ++i)
      if (!z3::eq(values[i], other.values[i])) values[i] = z3::ite(other.reached, other.values[i], values[i]);
    reached = reached || other.reached;
    for (const auto& [state, when] : other.guideStates)
      if (const auto [entry, isNew] = guideStates.emplace(state, when); !isNew) entry->second = entry->second || when;
    ways = 2;
  }
};

Junction crossed(const Setting& setting, Walker& walker, const Junction& from, const cfa::Edge& edge) {
  walker.values = from.values;
  const Expr guard = walker.guardOf(edge);
  walker.apply(edge);
  Junction to{walker.values, from.reached && guard, {}, from.ways};
  const auto add = [&](std::pair<uint32_t, bool> state, const Expr& when) {
    if (const auto [entry, isNew] = to.guideStates.emplace(state, when); !isNew) entry->second = entry->second || when;
  };
  for (const auto& [state, when] : from.guideStates) {
    if (!setting.guide.isStep[setting.automaton.idOf(edge)]) {
      add(state, when && guard);
      continue;
    }
    for (const Guide::Move& move : setting.guide.states[state.first].moves)
      if (const Expr read = walker.reads(move.letters, edge); !read.is_false())
        add({move.to, state.second || move.accepting}, when && guard && read);
  }
  return to;
}

/// A merged guard repeats the tests of both branches. This finds those of its comparisons that it all comes down to.
Expr plainGuard(Integers& integers, const Expr& guard) {
  Exprs implied;
  rewritten(guard, [&](const Expr& node) {
    if (node.is_bool() && node.num_args() == 2 && node.arg(0).is_int())
      for (const Expr& literal : {node, !node})
        if (integers.implies(guard, literal)) implied.push_back(literal);
    return node;
  });
  if (!integers.implies(integers.all(implied), guard)) implied.push_back(guard);
  return integers.all(implied);
}

Exprs initialSymbols(const Round& round) {
  Exprs symbols;
  for (const Unknown& unknown : round.initial()) symbols.push_back(unknown.symbol);
  return symbols;
}

Expr after(const Setting& setting, const Round& round, const Expr& expr) {
  return setting.integers.substituted(expr, initialSymbols(round), round.values);
}

/// The variables that the guard depends on, in this round or a later one, come back with the values they had.
Expr unchanged(const Setting& setting, const Round& round) {
  std::map<unsigned, size_t> open;
  for (size_t i = 0; i < round.values.size(); ++i) open.emplace(round.initial()[i].symbol.id(), i);
  Exprs equations;
  for (Exprs pending = symbolsOf(setting.integers.all(round.condition)); !pending.empty();) {
    const Expr symbol = pending.back();
    pending.pop_back();
    const auto variable = open.extract(symbol.id());
    if (variable.empty()) continue;
    equations.push_back(round.values[variable.mapped()] == symbol);
    for (const Expr& next : symbolsOf(round.values[variable.mapped()])) pending.push_back(next);
  }
  return setting.integers.all(equations);
}

/// Ways to keep a part of the guard true: each `e >= 0` stays so if the round does not lower e.
Exprs monotoneWays(const Setting& setting, const Round& round, const Expr& part, bool negated) {
  if (part.is_not()) return monotoneWays(setting, round, part.arg(0), !negated);
  if (part.is_and() || part.is_or()) {
    const bool needsAll = part.is_and() != negated;
    Exprs ways = needsAll ? Exprs{setting.integers.truth(true)} : Exprs{};
    for (unsigned i = 0; i < part.num_args(); ++i) {
      Exprs combined = needsAll ? Exprs{} : ways;
      for (const Expr& way : monotoneWays(setting, round, part.arg(i), negated))
        for (const Expr& earlier : needsAll ? ways : Exprs{setting.integers.truth(true)})
          if (combined.size() < maxAlternatives) combined.push_back(earlier && way);
      ways = std::move(combined);
    }
    return ways;
  }
  const Expr literal = negated ? !part : part;
  if (part.num_args() != 2 || !part.arg(0).is_int()) return {literal};
  const Expr gap = part.arg(0) - part.arg(1);
  const Expr change = after(setting, round, gap) - gap;
  const Z3_decl_kind kind = part.decl().decl_kind();
  if (kind == Z3_OP_EQ && negated) return {gap > 0 && change >= 0, gap < 0 && change <= 0, literal && change == 0};
  if (kind == Z3_OP_EQ) return {literal && change == 0};
  return {literal && ((kind == Z3_OP_GE || kind == Z3_OP_GT) != negated ? change >= 0 : change <= 0)};
}

/// A counter that wraps never leaves the range of its type, so a guard that is true at both its ends may well stay
/// true.
Expr trueAtBothEnds(const Setting& setting, const Round& round, const Expr& guard) {
  Exprs counters, lowest, highest;
  for (size_t i = 0; i < round.values.size(); ++i) {
    const auto& [symbol, type, name] = round.initial()[i];
    if (mayGrowFreely(type) || z3::eq(symbol, round.values[i])) continue;
    const Wide half = Wide{1} << (type.width - 1);
    counters.push_back(symbol);
    lowest.push_back(setting.integers.number(type.isSigned ? -half : 0));
    highest.push_back(setting.integers.number((type.isSigned ? half : 2 * half) - 1));
  }
  return setting.integers.substituted(guard, counters, lowest) &&
         setting.integers.substituted(guard, counters, highest);
}

}  // namespace

Round roundAlong(const Setting& setting, std::span<const Step> steps, Overflow overflow) {
  Round round(setting, overflow, roundTag);
  for (const Step& step : steps) round.take(step);
  return round;
}

std::optional<Round> mergedRound(const Setting& setting, cfa::Location head, uint32_t state, Overflow overflow) {
  const cfa::Automaton& automaton = setting.automaton;
  cfa::Location last = head;
  for (const cfa::Edge& edge : automaton.edges)
    if (edge.to == head) last = std::max(last, edge.from);
  if (automaton.firstEdge[last + 1] - automaton.firstEdge[head] > maxEdgesMerged) return std::nullopt;

  Round round(setting, overflow, roundTag);
  const Expr always = setting.integers.truth(true);
  std::map<cfa::Location, Junction> pending{{head, {round.values, always, {{{state, false}, always}}, 1}}};
  const cfa::Location backAtHead = last + 1;
  while (!pending.empty() && pending.begin()->first != backAtHead) {
    const auto here = pending.extract(pending.begin());
    for (const cfa::Edge& edge : automaton.edgesFrom(here.key())) {
      if (edge.kind == cfa::EdgeKind::Input || (edge.to != head && (edge.to <= edge.from || edge.to > last))) continue;
      const Junction there = crossed(setting, round, here.mapped(), edge);
      if (const auto [entry, isNew] = pending.emplace(edge.to == head ? backAtHead : edge.to, there); !isNew)
        entry->second.absorb(there);
    }
  }
  if (pending.empty()) return std::nullopt;
  const Junction& end = pending.begin()->second;
  const auto guard = end.guideStates.find({state, true});
  if (end.ways < 2 || guard == end.guideStates.end()) return std::nullopt;
  round.values = end.values;
  round.require(plainGuard(setting.integers, guard->second.simplify()).simplify());
  return round;
}

bool repeats(const Setting& setting, const Round& round, const Expr& condition, Overflow overflow) {
  Integers& integers = setting.integers;
  const Expr goal = integers.all(round.condition) && after(setting, round, condition);
  // Without wrapping, a signed variable may leave its range, so that cannot be assumed of it.
  std::set<unsigned> unbounded;
  for (const Unknown& variable : round.initial())
    if (overflow == Overflow::Unbounded && mayGrowFreely(variable.type)) unbounded.insert(variable.symbol.id());
  Exprs bounded;
  for (const Expr& symbol : symbolsOf(condition && goal))
    if (!unbounded.contains(symbol.id())) bounded.push_back(symbol == 0);
  return integers.implies(condition && round.rangesFor(integers.all(bounded)), goal);
}

std::vector<Recurrence> recurrencesOf(const Setting& setting, const Round& round) {
  Integers& integers = setting.integers;
  const Expr guard = integers.all(round.condition).simplify();
  std::vector<Recurrence> found;
  // The talk checks monotonicity in one state only, which is unsound. Here a condition must hold again after the round.
  const auto attempt = [&](Method method, Expr condition, int strengthenings) {
    for (; strengthenings-- >= 0; condition = condition && after(setting, round, condition)) {
      if (integers.satisfiable(condition) != Answer::Yes) return false;
      if (!repeats(setting, round, condition, Overflow::Unbounded)) continue;
      found.push_back({method, condition});
      return true;
    }
    return false;
  };
  attempt(Method::Equality, guard && unchanged(setting, round), 0);
  // Nothing is weaker than what the guard itself needs.
  if (attempt(Method::Monotonicity, guard, maxStrengthenings)) return found;
  attempt(Method::Monotonicity, guard && trueAtBothEnds(setting, round, guard), 0);
  for (const Expr& way : monotoneWays(setting, round, guard, false))
    attempt(Method::Monotonicity, guard && way, maxStrengthenings);
  return found;
}

}  // namespace cohort::paths
