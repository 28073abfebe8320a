// The automaton is multiplied with the values of its loop counters. That is right for any choice of counters; the
// choice only decides whether it pays.
#include "core/program/unrolling.hpp"

#include <set>

#include "core/program/dataflow.hpp"

namespace cohort::cfa {
namespace {

/// In operators on words, each of a few hundred gates.
constexpr size_t maxAddedCost = 6000;
constexpr size_t costOfProduct = 40;
constexpr size_t maxAddedEdges = 20'000;
constexpr size_t maxAssignmentsSeen = 1'000'000;
constexpr int maxAttempts = 6;

using Counters = std::set<VariableId>;

class Loops {
 public:
  explicit Loops(const Automaton& automaton) : automaton_(automaton), entering_(automaton.locationCount()) {
    for (const Edge& edge : automaton.edges) entering_[edge.to].push_back(&edge);
  }

  /// Variables that take one step in every round of a loop, and that decide with others of their kind when it ends.
  [[nodiscard]] Counters counters() const {
    Counters stepping;
    std::vector<std::pair<VariableId, Term>> bounds;
    for (Location head = 0; head < entering_.size(); ++head) {
      const std::set<Location> body = bodyOf(head, nullptr);
      std::map<VariableId, std::vector<const Edge*>> writers;
      std::vector<Term> exits;
      for (const Location location : body) {
        for (const Edge& edge : automaton_.edgesFrom(location)) {
          if (!body.contains(edge.to)) exits.push_back(edge.condition);
          for (const Assignment& assignment : edge.assignments) writers[assignment.variable].push_back(&edge);
        }
      }
      for (const Term exit : exits) {
        for (const VariableId id : automaton_.terms.variablesOf(exit)) {
          if (writers[id].size() != 1 || !steps(*writers[id][0], id) || bodyOf(head, writers[id][0]).contains(head))
            continue;
          stepping.insert(id);
          bounds.emplace_back(id, exit);
        }
      }
    }
    Counters counters;
    for (const auto& [id, exit] : bounds) {
      const std::vector<VariableId> read = automaton_.terms.variablesOf(exit);
      if (std::all_of(read.begin(), read.end(), [&](VariableId other) { return stepping.contains(other); }))
        counters.insert(id);
    }
    return counters;
  }

 private:
  [[nodiscard]] bool steps(const Edge& edge, VariableId id) const {
    return edge.kind == EdgeKind::Assign &&
           std::any_of(edge.assignments.begin(), edge.assignments.end(), [&](const Assignment& a) {
             return a.variable == id && automaton_.terms.variablesOf(a.value) == std::vector{id};
           });
  }

  /// The locations from which the loop comes round to `head` without that edge.
  [[nodiscard]] std::set<Location> bodyOf(Location head, const Edge* without) const {
    std::set<Location> body;
    for (std::vector<Location> pending{head}; !pending.empty();) {
      const Location location = pending.back();
      pending.pop_back();
      for (const Edge* edge : entering_[location])
        if (edge != without && edge->from >= head && body.insert(edge->from).second && edge->from != head)
          pending.push_back(edge->from);
    }
    return body;
  }

  const Automaton& automaton_;
  std::vector<std::vector<const Edge*>> entering_;
};

class Specialisation {
 public:
  Specialisation(const Automaton& original, const std::vector<Bits>& live, const Counters& counters)
      : result(original), original_(original), live_(live), counters_(counters), isCopied_(original.edges.size()) {
    result.edges.clear();
    numberOf(Automaton::start, {});
    for (Location at = 0; at < states_.size() && fits(); ++at)
      for (const Edge& edge : original.edgesFrom(states_[at]->first)) copy(edge, at);
  }

  /// The counters to do without next time: the one that made it too large, or those in loops that remain.
  Counters hindrances() {
    if (!fits()) {
      std::map<VariableId, std::set<Term>> values;
      for (const State* state : states_)
        for (const auto& [id, value] : state->second) values[id].insert(value);
      const auto most = std::max_element(
          values.begin(), values.end(), [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); });
      return most == values.end() ? counters_ : Counters{most->first};
    }
    // Edges remember their source through the renumbering in `line`.
    Automaton sorted = result;
    for (Edge& edge : sorted.edges) edge.line = edge.from;
    sorted.tidy();
    Counters inLoops;
    for (const Edge& edge : sorted.edges)
      if (edge.to <= edge.from)
        for (const auto& [id, value] : states_[sorted.edgesFrom(edge.to)[0].line]->second) inLoops.insert(id);
    return inLoops;
  }

  Automaton result;

 private:
  using Values = std::map<VariableId, Term>;
  using State = std::pair<Location, Values>;

  [[nodiscard]] bool fits() const {
    return cost_ <= maxAddedCost && result.edges.size() <= original_.edges.size() + maxAddedEdges &&
           assignmentsSeen_ <= maxAssignmentsSeen;
  }

  Location numberOf(Location location, Values values) {
    std::erase_if(values, [&](const auto& entry) { return !live_[location][entry.first]; });
    const auto [entry, isNew] =
        numbers_.try_emplace({location, std::move(values)}, static_cast<Location>(states_.size()));
    if (isNew) states_.push_back(&entry->first);
    return entry->second;
  }

  [[nodiscard]] size_t costOf(Term term) const {
    const TermNode& node = result.terms[term];
    const bool isProduct = (node.op >= Op::Multiply && node.op <= Op::Remainder) || node.op == Op::MultiplyOverflows;
    size_t cost = isProduct ? costOfProduct : node.op > Op::Not && result.terms.typeOf(node.operands[1]) != boolType;
    for (const Term operand : node.used()) cost += costOf(operand);
    return cost;
  }

  void copy(const Edge& original, Location from) {
    const Values& before = states_[from]->second;
    const bool isAdded = isCopied_[original_.idOf(original)];
    isCopied_[original_.idOf(original)] = true;
    const auto specialised = [&](Term term) {
      term = result.terms.substitute(term, [&](VariableId id) { return before.contains(id) ? before.at(id) : none; });
      if (isAdded) cost_ += costOf(term);
      return term;
    };
    Edge edge = original;
    edge.condition = specialised(edge.condition);
    if (edge.kind == EdgeKind::Assume && edge.condition == falseTerm) return;
    Values after = before;
    assignmentsSeen_ += edge.assignments.size();
    for (auto& [id, value] : edge.assignments) {
      if (value != none) value = specialised(value);
      after.erase(id);
      if (value != none && counters_.contains(id) && result.terms.isConstant(value)) after[id] = value;
    }
    std::erase_if(edge.assignments, [&](const Assignment& a) { return a.value == result.termOf(a.variable); });
    edge.from = from;
    edge.to = numberOf(edge.to, std::move(after));
    result.edges.push_back(std::move(edge));
  }

  const Automaton& original_;
  const std::vector<Bits>& live_;
  const Counters& counters_;
  std::map<State, Location> numbers_;
  std::vector<const State*> states_;
  std::vector<bool> isCopied_;
  size_t cost_ = 0;
  size_t assignmentsSeen_ = 0;
};

}  // namespace

Automaton unrollCountedLoops(Automaton automaton) {
  Counters counters = Loops(automaton).counters();
  if (counters.empty()) return automaton;
  const std::vector<Bits> live = liveVariables(automaton, {});
  for (int attempt = 0; attempt < maxAttempts && !counters.empty(); ++attempt) {
    Specialisation specialisation(automaton, live, counters);
    const Counters hindrances = specialisation.hindrances();
    for (const VariableId id : hindrances) counters.erase(id);
    if (!hindrances.empty()) continue;
    specialisation.result.tidy();
    propagateConstants(specialisation.result);
    return std::move(specialisation.result);
  }
  return automaton;
}

}  // namespace cohort::cfa
