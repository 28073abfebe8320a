#include "engines/paths/finding.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "engines/paths/conditions.hpp"

namespace cohort::paths {
namespace {

constexpr size_t roundsReplayed = 50;

/// The inputs of the first round follow those of the prefix, so that conditions on different paths can be compared.
Walker withRoundInputs(const Setting& setting, const Candidate& candidate, Walker state) {
  if (!candidate.round) return state;
  for (const Unknown& input : candidate.round->inputs)
    state.inputs.push_back(
        {setting.integers.symbol("i" + std::to_string(state.inputs.size())), input.type, input.name});
  state.garbage.insert(state.garbage.end(), candidate.round->garbage.begin(), candidate.round->garbage.end());
  return state;
}

Expr afterPrefix(const Setting& setting, const Candidate& candidate, const Walker& state, const Expr& atHead) {
  Exprs symbols, values = state.values;
  for (const Unknown& variable : candidate.round->initial()) symbols.push_back(variable.symbol);
  const Walker whole = withRoundInputs(setting, candidate, state);
  for (size_t i = 0; i < candidate.round->inputs.size(); ++i) {
    symbols.push_back(candidate.round->inputs[i].symbol);
    values.push_back(whole.inputs[state.inputs.size() + i].symbol);
  }
  return setting.integers.substituted(atHead, symbols, values);
}

SymbolNames namesOf(const Walker& state) {
  SymbolNames names;
  std::map<std::string, size_t> uses;
  for (const Unknown& input : state.inputs) {
    const std::string name = input.name.empty() ? "input" : input.name;
    const size_t use = ++uses[name];
    names.emplace(input.symbol.id(),
                  std::pair(names.size(), use > 1 || input.name.empty() ? name + "_" + std::to_string(use) : name));
  }
  for (const std::vector<Unknown>* list : {&state.initial(), &state.garbage})
    for (const Unknown& unknown : *list)
      names.emplace(unknown.symbol.id(), std::pair(names.size(), "uninitialised(" + unknown.name + ")"));
  return names;
}

std::vector<unsigned> linesOf(const cfa::Automaton& automaton, std::span<const Step> steps) {
  std::vector<unsigned> lines;
  for (const Step& step : steps) {
    if (step.edge->site == cfa::none || !step.move || step.edge->site == cfa::Automaton::endSite) continue;
    if (const unsigned line = automaton.sites[step.edge->site].span.line; lines.empty() || lines.back() != line)
      lines.push_back(line);
  }
  return lines;
}

/// Of the first site from here on.
SourcePosition positionAt(const cfa::Automaton& automaton, cfa::Location location) {
  for (cfa::EdgeId id = automaton.firstEdge[location]; id < automaton.edges.size(); ++id)
    if (automaton.edges[id].site != cfa::none)
      return automaton.positionOf(automaton.sites[automaton.edges[id].site].span);
  return automaton.positionOf(automaton.sites[cfa::Automaton::endSite].span);
}

/// Runs the solver's last solution on the plain machine.
class Replay {
 public:
  Replay(const Setting& setting, const Walker& state) : setting_(setting), state_(state), machine_(setting.automaton) {
    for (size_t i = 0; i < machine_.values.size(); ++i) machine_.values[i] = valueOf(state.initial()[i]);
  }

  [[nodiscard]] uint64_t valueOf(const Unknown& unknown) const {
    return unknown.type.wrap(static_cast<uint64_t>(setting_.integers.valueOf(unknown.symbol).value_or(0)));
  }

  void run(const Candidate& candidate, bool assumesNoWrapping) {
    for (const Step& step : candidate.prefix) expect(follow(step));
    if (candidate.lastLetters) expect((*candidate.lastLetters)[letterAfter(*candidate.prefix.back().edge)]);
    // Garbage is numbered by edge in a merged round, and not in the order in which a run meets it.
    const bool isMerged = candidate.loop.empty();
    if (!candidate.round || (isMerged && readsGarbage(candidate))) return;
    const size_t inputs = inputsRead_, garbage = garbageRead_;
    // Once a value has wrapped, the machine and a condition that assumes otherwise part company.
    for (size_t round = 0; round < (assumesNoWrapping ? 1 : roundsReplayed); ++round) {
      inputsRead_ = inputs;
      garbageRead_ = garbage;
      if (isMerged) expect(comeRound(candidate.guideState));
      for (const Step& step : candidate.loop) expect(follow(step));
    }
  }

 private:
  static void expect(bool followed) {
    if (!followed) throw InternalError("a path's inputs do not take it");
  }

  [[nodiscard]] static bool readsGarbage(const Candidate& candidate) {
    for (const Expr& symbol : symbolsOf(candidate.recurrence->condition))
      for (const Unknown& unknown : candidate.round->garbage)
        if (z3::eq(symbol, unknown.symbol)) return true;
    return false;
  }

  [[nodiscard]] size_t letterAfter(const cfa::Edge& edge) const {
    size_t letter = 0;
    for (size_t i = 0; i < setting_.guide.atoms.size(); ++i) {
      const Guide::Atom& atom = setting_.guide.atoms[i];
      const bool holds = atom.condition != cfa::none ? machine_.holds(atom.condition)
                                                     : edge.site != cfa::none && atom.sites[edge.site];
      letter |= size_t{holds} << i;
    }
    return letter;
  }

  void take(const cfa::Edge& edge) {
    const bool isInput = edge.kind == cfa::EdgeKind::Input;
    machine_.take(edge, [&](size_t) {
      const std::vector<Unknown>& list = isInput ? state_.inputs : state_.garbage;
      const size_t next = (isInput ? inputsRead_ : garbageRead_)++;
      return next < list.size() ? valueOf(list[next]) : 0;
    });
  }

  bool follow(const Step& step) {
    if (machine_.next() != step.edge) return false;
    take(*step.edge);
    return !step.move || step.move->letters[letterAfter(*step.edge)];
  }

  bool comeRound(uint32_t guideState) {
    const cfa::Location head = machine_.location;
    std::set<std::pair<uint32_t, bool>> states{{guideState, false}};
    while (const cfa::Edge* edge = machine_.next()) {
      take(*edge);
      if (setting_.guide.isStep[setting_.automaton.idOf(*edge)])
        for (const auto& [state, accepted] : std::exchange(states, {}))
          for (const Guide::Move& move : setting_.guide.states[state].moves)
            if (move.letters[letterAfter(*edge)]) states.emplace(move.to, accepted || move.accepting);
      if (edge->to <= edge->from) return edge->to == head && states.contains({guideState, true});
    }
    return false;
  }

  const Setting& setting_;
  const Walker& state_;
  cfa::Machine machine_;
  size_t inputsRead_ = 0;
  size_t garbageRead_ = 0;
};

/// Small numbers are easier to read, and take longer to overflow.
bool chooseInputs(Integers& integers, const Walker& state, const Expr& wanted) {
  for (const int limit : {1, 10, 1000}) {
    Exprs small;
    for (const Unknown& input : state.inputs) small.push_back(input.symbol >= -limit && input.symbol <= limit);
    if (integers.satisfiable(wanted && integers.all(small)) == Answer::Yes) return true;
  }
  return integers.satisfiable(wanted) == Answer::Yes;
}

}  // namespace

Expr conditionOf(const Setting& setting, const Candidate& candidate, const Walker& state) {
  Expr taken = setting.integers.all(state.condition);
  if (candidate.lastLetters) return taken && state.reads(*candidate.lastLetters, *candidate.prefix.back().edge);
  return candidate.round ? taken && afterPrefix(setting, candidate, state, candidate.recurrence->condition) : taken;
}

std::optional<PathFinding> findingOf(const Setting& setting, const Candidate& candidate, const Expr& condition,
                                     const Expr& preferred) {
  Integers& integers = setting.integers;
  Walker wrapping(setting, Overflow::Wraps, "");
  for (const Step& step : candidate.prefix) wrapping.take(step);
  Expr onMachine = conditionOf(setting, candidate, wrapping);
  std::optional<Round> wrappingRound;
  if (candidate.round) {
    wrappingRound = candidate.loop.empty()
                        ? mergedRound(setting, candidate.prefix.back().edge->to, candidate.guideState, Overflow::Wraps)
                        : roundAlong(setting, candidate.loop, Overflow::Wraps);
    if (!wrappingRound) return std::nullopt;
    onMachine = onMachine && afterPrefix(setting, candidate, wrapping, integers.all(wrappingRound->condition));
  }
  const Walker whole = withRoundInputs(setting, candidate, candidate.state);
  const Expr ranges = whole.rangesFor(condition && onMachine);

  PathFinding finding{candidate.round ? candidate.recurrence->method : Method::Finite,
                      candidate.round && candidate.loop.empty()};
  finding.assumesNoWrapping =
      !integers.implies(condition && ranges, onMachine) ||
      (wrappingRound && !repeats(setting, *wrappingRound, candidate.recurrence->condition, Overflow::Wraps));
  const Exprs simple = simplifiedCondition(integers, condition, ranges);
  const SymbolNames names = namesOf(whole);
  finding.condition = asC(simple, names);
  for (const Expr& symbol : symbolsOf(integers.all(simple)))
    finding.readsUninitialised |= names.at(symbol.id()).first >= whole.inputs.size();

  const Expr wanted = condition && onMachine && ranges;
  if (!chooseInputs(integers, whole, wanted && preferred && whole.rangesFor(preferred)) &&
      !chooseInputs(integers, whole, wanted))
    return std::nullopt;
  Replay replay(setting, whole);
  replay.run(candidate, finding.assumesNoWrapping);
  for (size_t i = 0; i < whole.inputs.size(); ++i)
    (i < candidate.state.inputs.size() ? finding.inputs : finding.repeatedInputs)
        .push_back(
            {names.at(whole.inputs[i].symbol.id()).second, whole.inputs[i].type, replay.valueOf(whole.inputs[i])});
  finding.prefixLines = linesOf(setting.automaton, candidate.prefix);
  finding.loopLines = linesOf(setting.automaton, candidate.loop);
  const cfa::Edge& last = *candidate.prefix.back().edge;
  finding.position = positionAt(setting.automaton, candidate.round ? last.to : last.from);
  if (!candidate.round && !finding.prefixLines.empty()) finding.position.line = finding.prefixLines.back();
  return finding;
}

}  // namespace cohort::paths
