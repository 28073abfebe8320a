// Explicit values: a block is interpreted along all its paths, with no solver.
#include <unordered_set>

#include "core/program/dataflow.hpp"
#include "engines/abstraction/domain.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxCompared = 64;
constexpr size_t maxStatesInBlock = 500'000;

using Values = std::vector<std::pair<VariableId, uint64_t>>;  // sorted; the other variables may have any value

std::optional<uint64_t> lookUp(const Values& values, VariableId id) {
  const auto at = std::lower_bound(values.begin(), values.end(), std::pair<VariableId, uint64_t>(id, 0));
  return at != values.end() && at->first == id ? std::optional(at->second) : std::nullopt;
}

void assign(Values& values, VariableId id, std::optional<uint64_t> value) {
  auto at = std::lower_bound(values.begin(), values.end(), std::pair<VariableId, uint64_t>(id, 0));
  if (at != values.end() && at->first == id) at = values.erase(at);
  if (value) values.emplace(at, id, *value);
}

std::optional<uint64_t> evaluate(const Terms& terms, Term term, const Values& values) {
  const TermNode& node = terms[term];
  if (node.op == Op::Constant) return node.value;
  if (node.op == Op::Variable) return lookUp(values, static_cast<VariableId>(node.value));
  const std::optional<uint64_t> a = evaluate(terms, node.operands[0], values);
  if (node.op == Op::Choose) return a ? evaluate(terms, node.operands[*a ? 1 : 2], values) : std::nullopt;
  if (node.op <= Op::Not) return a ? std::optional(node.type.wrap(node.op == Op::Not ? ~*a : *a)) : std::nullopt;
  const std::optional<uint64_t> b = evaluate(terms, node.operands[1], values);
  if (a && b) return apply(node.op, terms.typeOf(node.operands[0]), *a, *b);
  const std::optional<uint64_t> known = a ? a : b;
  return (node.op == Op::And && known == 0) || (node.op == Op::Or && known == node.type.wrap(~0ULL)) ? known
                                                                                                     : std::nullopt;
}

class ValueDomain final : public Domain {
 public:
  explicit ValueDomain(Workspace& workspace)
      : workspace_(workspace),
        model_(workspace.model),
        live_(liveVariables(model_.automaton, model_.observed)),
        tracked_(model_.automaton.variables.size()),
        followed_(tracked_) {}

  std::vector<Lit> successors(const Objective& objective, const Region& from, const Move& move, const Known& known,
                              const Budget& budget) override {
    if (const auto question = std::tuple(&objective, from.block, from.state, from.data.code); question != answered_) {
      answered_ = {};
      interpret(objective, from, budget);
      answered_ = question;
    }
    std::vector<Lit> fresh;
    for (const Values& values : results_[{move.exit->block, move.to}]) {
      const auto covers = [&](Lit other) {
        const Values& weaker = valuesOf_[other];
        return std::includes(values.begin(), values.end(), weaker.begin(), weaker.end());
      };
      const Lit lit = litOf(values);
      if (!known.members.contains(lit) &&
          (known.members.size() > maxCompared || std::none_of(known.members.begin(), known.members.end(), covers)))
        fresh.push_back(lit);
    }
    return fresh;
  }

  bool refine(std::span<const Term> conditions) override {
    Bits named(model_.automaton.variables.size());
    for (const Term term : conditions)
      for (const VariableId id : workspace_.terms.variablesOf(term)) named.set(id);
    answered_ = {};
    if (tracked_.add(named)) {
      follow();
      return true;
    }
    // The values were lost inside a block.
    for (VariableId id = 0; !conditions.empty() && id < model_.automaton.variables.size(); ++id) named.set(id);
    return followed_.add(named);
  }

  void changeTargets() override { answered_ = {}; }

  [[nodiscard]] std::vector<Term> precision() const override {
    std::vector<Term> terms;
    tracked_.forEach(
        [&](VariableId id) { terms.push_back(workspace_.terms.variable(id, model_.automaton.variables[id].type)); });
    return terms;
  }

 private:
  struct State {
    Location location;
    uint32_t goalState;
    Values values;
  };

  /// Inside a block, what flows into a tracked variable is followed too.
  void follow() {
    followed_.add(tracked_);
    for (Bits before; before != followed_;) {
      before = followed_;
      for (const Edge& edge : model_.automaton.edges)
        for (const auto& [variable, value] : edge.assignments)
          if (value != none && followed_[variable])
            for (const VariableId read : workspace_.terms.variablesOf(value)) followed_.set(read);
    }
  }

  Lit litOf(const Values& values) {
    Cube bits;
    for (const auto& [id, value] : values)
      for (size_t bit = 0; bit < model_.latches[id].size(); ++bit)
        bits.push_back(model_.latches[id][bit] ^ !(value >> bit & 1));
    const Lit lit = workspace_.graph.makeAll(bits);
    valuesOf_.try_emplace(lit, values);
    return lit;
  }

  /// Returns false if the edge cannot be taken.
  bool take(const Edge& edge, const Values& before, Values& after) {
    Terms& terms = workspace_.terms;
    if (edge.kind == EdgeKind::Assume && evaluate(terms, edge.condition, before) == 0) return false;
    after = before;
    if (const Assignment equation =
            edge.kind == EdgeKind::Assume ? equationOf(terms, edge.condition) : Assignment{none};
        equation.variable != none && followed_[equation.variable])
      assign(after, equation.variable, terms[equation.value].value);
    for (const auto& [id, value] : edge.assignments)
      if (followed_[id]) assign(after, id, value == none ? std::nullopt : evaluate(terms, value, before));
    const bool leavesBlock = model_.blockStartingAt[edge.to] != none;
    std::erase_if(after, [&](const auto& entry) {
      return !live_[edge.to][entry.first] || (leavesBlock && !tracked_[entry.first]);
    });
    return true;
  }

  void interpret(const Objective& objective, const Region& from, const Budget& budget) {
    results_.clear();
    std::unordered_set<uint64_t> seen;
    std::vector<State> pending{{model_.blocks[from.block].head, from.state, valuesOf_[from.data]}};
    Values after;
    for (size_t steps = 1; !pending.empty(); ++steps) {
      if (steps % 1024 == 0) budget.throwIfOverdue();
      if (seen.size() > maxStatesInBlock) throw std::bad_alloc();
      const State state = std::move(pending.back());
      pending.pop_back();
      for (const Edge& edge : model_.automaton.edgesFrom(state.location)) {
        if (!take(edge, state.values, after)) continue;
        const auto arrive = [&](uint32_t goalState) {
          uint64_t hash = mix(edge.to, goalState);
          for (const auto& [id, value] : after) hash = mix(hash + id, value);
          if (!seen.insert(hash).second) return;
          const uint32_t block = model_.blockStartingAt[edge.to];
          block == none ? pending.push_back({edge.to, goalState, after})
                        : results_[{block, goalState}].push_back(after);
        };
        if (edge.site == none || !objective.monitor()) {
          arrive(state.goalState);
          continue;
        }
        objective.monitor()->forEachTransition(state.goalState, edge.site, [&](const Transition& t) {
          bool possible = t.to < objective.states().size();
          for (size_t i = 0; i < model_.observed.size(); ++i)
            possible &=
                !(t.guard.observed >> i & 1) || evaluate(workspace_.terms, model_.observed[i], state.values) != 0;
          if (possible) arrive(t.to);
        });
      }
    }
  }

  Workspace& workspace_;
  const ProgramModel& model_;
  std::vector<Bits> live_;
  Bits tracked_;
  Bits followed_;
  std::map<Lit, Values> valuesOf_;
  std::tuple<const Objective*, uint32_t, uint32_t, uint32_t> answered_;
  std::map<std::pair<uint32_t, uint32_t>, std::vector<Values>> results_;  // by block and state
};

}  // namespace

std::unique_ptr<Domain> makeValueDomain(Workspace& workspace) { return std::make_unique<ValueDomain>(workspace); }

}  // namespace cohort::cfa
