#include "engines/paths/guide.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/circuit/simulator.hpp"
#include "core/program/condition.hpp"
#include "core/temporal/ltl.hpp"
#include "core/temporal/monitor.hpp"

namespace cohort::paths {
namespace {

constexpr size_t maxAtoms = 8;
constexpr size_t maxGuesses = 6;  // one lane for each combination
constexpr size_t maxStates = 1000;

using cfa::SiteKind;

bool isShown(const cfa::Site& site) {
  return site.kind == SiteKind::Statement || site.kind == SiteKind::Condition || site.kind == SiteKind::Label ||
         site.kind == SiteKind::Call || site.kind == SiteKind::Entry || site.kind == SiteKind::End;
}

/// A loop that shows nothing, such as `for (;;);`, still takes a step in each round.
std::vector<bool> stepsOf(const cfa::Automaton& automaton) {
  std::vector<bool> steps;
  bool entered = false;
  for (const cfa::Edge& edge : automaton.edges) {
    entered |= edge.site != cfa::none && automaton.sites[edge.site].kind == SiteKind::Entry;
    steps.push_back(entered && edge.site != cfa::none && isShown(automaton.sites[edge.site]));
  }
  for (const cfa::Edge& back : automaton.edges) {
    if (back.to > back.from || steps[automaton.idOf(back)]) continue;
    std::vector<bool> silently(automaton.locationCount());
    silently[back.to] = true;
    for (cfa::EdgeId id = automaton.firstEdge[back.to]; id < automaton.firstEdge[back.from]; ++id)
      if (silently[automaton.edges[id].from] && !steps[id]) silently[automaton.edges[id].to] = true;
    steps[automaton.idOf(back)] = silently[back.from];
  }
  return steps;
}

Guide::Atom atomOf(cfa::Automaton& automaton, const Tokens& tokens) {
  Guide::Atom atom;
  if (tokens.size() != 4 || tokens[0] != "at" || tokens[1] != "(") {
    std::string unknown;
    atom.condition = cfa::parseCondition(automaton, textOf(tokens), automaton.entry, unknown);
    if (atom.condition == cfa::none)
      throw InputError("the formula reads " + unknown + ", which is no variable of " + automaton.entry +
                       " and no global");
    return atom;
  }
  const std::string& place = tokens[2].text;
  for (const cfa::Site& site : automaton.sites)
    atom.sites.push_back(site.kind == SiteKind::End
                             ? place == "end"
                             : isShown(site) && (std::to_string(site.span.line) == place ||
                                                 (site.kind != SiteKind::Condition && site.detail == place)));
  if (!std::count(atom.sites.begin(), atom.sites.end(), true))
    throw InputError("in at(" + place + "): there is no such label, call or line with a statement");
  return atom;
}

/// `at(...)` is an atom of its own, also where the parser has left it inside a larger operand.
class Operands {
 public:
  Operands(cfa::Automaton& automaton, Circuit& monitor, std::vector<Guide::Atom>& atoms)
      : automaton_(automaton), monitor_(monitor), atoms_(atoms) {}

  Lit literalOf(TokenSpan tokens, size_t nesting = 0) {
    if (tokens.empty() || nesting > Claim::maxNesting)
      throw InputError("the formula lacks an operand, or is nested too deeply");
    const auto isPlace = [&](const Token& token) {
      return token == "at" && &token != &tokens.back() && (&token)[1] == "(";
    };
    if (std::any_of(tokens.begin(), tokens.end(), isPlace)) {
      for (const std::string_view op : {"||", "&&"})
        for (size_t at = 0; at < tokens.size(); at = afterBrackets(tokens, at)) {
          if (!spells(tokens, at, op)) continue;
          const Lit left = literalOf(tokens.first(at), nesting + 1);
          const Lit right = literalOf(tokens.subspan(at + 2), nesting + 1);
          return op == "||" ? monitor_.makeOr(left, right) : monitor_.makeAnd(left, right);
        }
      if (tokens[0] == "!") return ~literalOf(tokens.subspan(1), nesting + 1);
      if (tokens[0] == "(" && afterBrackets(tokens, 0) == tokens.size())
        return literalOf(tokens.subspan(1, tokens.size() - 2), nesting + 1);
    }
    const auto [entry, isNew] = known_.try_emplace(textOf(tokens));
    if (!isNew) return entry->second;
    if (atoms_.size() == maxAtoms) throw InputError("the formula has more than 8 different conditions");
    atoms_.push_back(atomOf(automaton_, {tokens.begin(), tokens.end()}));
    return entry->second = monitor_.addInput(entry->first);
  }

 private:
  cfa::Automaton& automaton_;
  Circuit& monitor_;
  std::vector<Guide::Atom>& atoms_;
  std::map<std::string, Lit> known_;
};

std::vector<Guide::State> statesOf(const Circuit& monitor, size_t atoms) {
  const size_t guesses = monitor.inputs.size() - atoms;
  if (guesses > maxGuesses) throw InputError("the formula has too many alternatives to direct a search");
  std::vector<std::vector<bool>> valuations{std::vector<bool>(monitor.latches.size())};
  std::map<std::vector<bool>, uint32_t> numbers{{valuations[0], 0}};
  std::vector<Guide::State> states;
  Simulator simulator(monitor);
  for (size_t guess = 0; guess < guesses; ++guess) {
    Lanes lanes = 0;
    for (size_t lane = 0; lane < 64; ++lane) lanes |= Lanes{lane >> guess & 1} << lane;
    simulator.set(monitor.inputs[atoms + guess].lit, lanes);
  }
  while (states.size() < valuations.size()) {
    if (valuations.size() > maxStates) throw InputError("the formula's automaton has more than 1,000 states");
    for (size_t i = 0; i < monitor.latches.size(); ++i)
      simulator.set(monitor.latches[i].lit, spread(valuations[states.size()][i]));
    std::map<std::pair<uint32_t, bool>, Letters> moves;
    for (size_t letter = 0; letter < size_t{1} << atoms; ++letter) {
      for (size_t atom = 0; atom < atoms; ++atom) simulator.set(monitor.inputs[atom].lit, spread(letter >> atom & 1));
      simulator.evaluate();
      for (size_t lane = 0; lane < size_t{1} << guesses; ++lane) {
        if (!(simulator.assumptionsHold() >> lane & 1)) continue;
        std::vector<bool> next;
        next.reserve(monitor.latches.size());
        for (const Latch& latch : monitor.latches) next.push_back(simulator(latch.next) >> lane & 1);
        const auto [number, isNew] = numbers.try_emplace(next, valuations.size());
        if (isNew) valuations.push_back(next);
        const bool accepting = monitor.fairness.empty() || simulator(monitor.fairness[0].lit) >> lane & 1;
        moves.try_emplace({number->second, accepting}, size_t{1} << atoms).first->second[letter] = true;
      }
    }
    Guide::State& state = states.emplace_back();
    for (auto& [key, letters] : moves) state.moves.push_back({key.first, key.second, std::move(letters)});
  }
  return states;
}

/// The states from which accepting moves can be made for ever, whichever of these letters come: the winning region of a
/// Büchi game.
std::vector<bool> winningStates(const std::vector<Guide::State>& states, size_t firstLetter, size_t endLetter) {
  for (std::vector<bool> safe(states.size(), true);;) {
    std::vector<bool> reaching(states.size());
    for (bool grown = true; std::exchange(grown, false);) {
      for (size_t at = states.size(); at-- > 0;) {
        bool always = !reaching[at];
        for (size_t letter = firstLetter; always && letter < endLetter; ++letter)
          always = std::any_of(states[at].moves.begin(), states[at].moves.end(), [&](const Guide::Move& move) {
            return move.letters[letter] && (reaching[move.to] || (move.accepting && safe[move.to]));
          });
        if (always) reaching[at] = grown = true;
      }
    }
    if (reaching == safe) return safe;
    safe = std::move(reaching);
  }
}

}  // namespace

Guide::Guide(cfa::Automaton& automaton, const std::string& formula) : isStep(stepsOf(automaton)) {
  Circuit monitor;
  if (!formula.empty()) {
    const Claim claim = parseLtl(tokenize(formula, "--ltl"), {"--ltl"});
    Operands operands(automaton, monitor, atoms);
    MonitorInputs inputs;
    for (const Tokens& operand : claim.operands) inputs.operands.push_back(operands.literalOf(operand));
    addMonitor(monitor, claim, Role::Assume, inputs, "ltl");
  }
  states = statesOf(monitor, atoms.size());
  const size_t letters = size_t{1} << atoms.size();
  const std::vector<bool> met = winningStates(states, 0, letters);
  for (size_t letter = 0; letter < letters; ++letter) {
    const std::vector<bool> accepting = winningStates(states, letter, letter + 1);
    for (size_t at = 0; at < states.size(); ++at) {
      states[at].isMet = met[at];
      states[at].acceptedForEver.push_back(accepting[at]);
    }
  }
}

}  // namespace cohort::paths
