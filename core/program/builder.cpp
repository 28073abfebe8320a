#include "core/program/builder.hpp"

#include <algorithm>
#include <utility>

#include "core/base/text.hpp"
#include "core/program/dataflow.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxEdges = 1'000'000;
constexpr uint32_t maxNesting = 2000;

/// Counted in the text as it is written, so that it is the same whichever #if branches a variant takes.
size_t earlierOccurrences(std::string_view file, const Span& function, const Span& span) {
  if (function.file != span.file || function.begin > span.begin || span.end == span.begin) return 0;
  const std::string_view text = file.substr(span.begin, span.end - span.begin);
  const auto joins = [&](size_t at) { return at && isIdentifier("x" + std::string(file.substr(at - 1, 2))); };
  size_t count = 0;
  for (size_t at = file.find(text, function.begin); at < span.begin; at = file.find(text, at + 1))
    count += !joins(at) && !joins(at + text.size());
  return count;
}

/// Most accesses through pointers are to known objects once calls are inlined, and would only crowd the results.
void dropSettledBounds(Automaton& automaton) {
  std::vector<uint32_t> numbers(automaton.checks.size(), none);
  for (const Edge& edge : automaton.edges)
    if (edge.kind == EdgeKind::Check) numbers[edge.check] = 0;
  std::vector<Check> kept;
  for (size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] == none && automaton.checks[i].kind == CheckKind::Bounds) continue;
    numbers[i] = static_cast<uint32_t>(kept.size());
    kept.push_back(std::move(automaton.checks[i]));
  }
  automaton.checks = std::move(kept);
  for (Edge& edge : automaton.edges)
    if (edge.kind == EdgeKind::Check) edge.check = numbers[edge.check];
}

}  // namespace

Builder::Builder(const Syntax& syntax, SourceFiles files, SymbolId entry)
    : syntax_(syntax),
      entry_(entry),
      automaton_{std::move(files), syntax.symbols[entry].name, {}, syntax.pointerBits},
      survey_(syntax, entry),
      memory_(syntax, automaton_, survey_.addressed, survey_.punning) {}

void Builder::addEdge(Edge edge, Location to) {
  if (automaton_.edges.size() == maxEdges)
    throw InputError(automaton_.positionOf(span_), "with its calls inlined, the program has more than a million steps");
  edge.from = here_;
  edge.to = to;
  edge.context = frame().context;
  edge.line = span_.line - std::min(span_.line, function().span.line);
  automaton_.edges.push_back(std::move(edge));
}

void Builder::step(Edge edge) {
  const Location next = newLocation();
  addEdge(std::move(edge), next);
  here_ = next;
}

void Builder::jump(Location to) {
  addEdge({}, to);
  here_ = newLocation();
}

void Builder::join(Location at) {
  addEdge({}, at);
  here_ = at;
  atBlockStart_ = true;
}

void Builder::assign(std::vector<Assignment> assignments, SiteId site) {
  step({.assignments = std::move(assignments), .site = site});
}

SiteId Builder::site(NodeId at, SiteKind kind, const std::string& detail) {
  if (at == none) return none;
  const auto [entry, isNew] = sites_.try_emplace({at, kind, detail}, static_cast<SiteId>(automaton_.sites.size()));
  const bool isBranch = kind == SiteKind::Condition || kind == SiteKind::Outcome;
  if (isNew) {
    const bool isOwn = kind == SiteKind::Entry || kind == SiteKind::Exit;
    automaton_.sites.push_back({kind, isOwn ? function().span : node(at).span, function().name, detail,
                                kind == SiteKind::Outcome, atBlockStart_ && !isBranch, entry->second, defined_, used_});
  }
  atBlockStart_ = isBranch;
  defined_.clear();
  used_.clear();
  return entry->second;
}

void Builder::note(const Place& place, std::vector<std::string>& names) {
  for (const Spot& spot : place.spots)
    if (!spot.object->name.empty() && !std::count(names.begin(), names.end(), spot.object->name))
      names.push_back(spot.object->name);
}

uint32_t Builder::checkOf(NodeId at, CheckKind kind, const Symbol& within) {
  const auto [entry, isNew] = checks_.try_emplace({at, kind});
  if (!isNew) return entry->second;
  static constexpr std::array<const char*, 6> kinds{"", "reach_error", "overflow", "division", "shift", "bounds"};
  const Span& span = node(at).span;
  std::string name = within.name + "." + kinds[static_cast<size_t>(kind)];
  if (kind == CheckKind::Assertion) name += automaton_.textOf(span);
  if (kind > CheckKind::ErrorCall) name += "(" + automaton_.textOf(span) + ")";
  size_t ordinal = 1 + earlierOccurrences((*automaton_.files)[span.file].text, within.span, span);
  for (;; ++ordinal) {
    const std::string numbered = ordinal == 1 ? name : name + "#" + std::to_string(ordinal);
    const auto [named, isFree] = checksByName_.try_emplace(numbered, static_cast<uint32_t>(automaton_.checks.size()));
    if (isFree) automaton_.checks.push_back({numbered, kind, span, within.name});
    // All that one use of a macro expands to is one property.
    if (automaton_.checks[named->second].span.begin == span.begin) return entry->second = named->second;
  }
}

void Builder::check(NodeId at, CheckKind kind, Term fails) {
  if (fails != falseTerm) step({.kind = EdgeKind::Check, .condition = fails, .check = checkOf(at, kind, function())});
}

Term Builder::refuse(NodeId at, const std::string& cause) {
  refusals_.emplace_back(node(at).span, cause);
  addEdge({.kind = EdgeKind::Refuse, .check = static_cast<uint32_t>(refusals_.size() - 1)}, ending_);
  here_ = newLocation();
  return terms_.constant(0, scalarOf(at));
}

void Builder::refuseIf(Term condition, NodeId at, const std::string& cause) {
  const Location otherwise = newLocation();
  addEdge({.kind = EdgeKind::Assume, .condition = terms_.invert(condition)}, otherwise);
  step({.kind = EdgeKind::Assume, .condition = condition});
  refuse(at, cause);
  here_ = otherwise;
}

VariableId Builder::temporary(NodeId at, char role, Scalar type) {
  const auto [entry, isNew] = temporaries_.try_emplace({at, role});
  const uint32_t line = node(at).span.line - std::min(node(at).span.line, function().span.line);
  if (isNew) entry->second = memory_.addVariable(function().name, "$" + std::to_string(line) + role, type, true);
  return entry->second;
}

Place Builder::temporaryPlace(NodeId at, char role, TypeId type) {
  if (!memory_.fits(type)) {
    refuse(at, "an object may have at most 8,192 scalars");
    return {};
  }
  const auto [entry, isNew] = temporaryPlaces_.try_emplace({at, role});
  if (isNew) entry->second = memory_.temporary(function().name, type);
  return entry->second;
}

/// Keeps a value from what later side effects do to its operands. It also keeps terms small.
Term Builder::hold(NodeId at, char role, Term term) {
  if (terms_.isConstant(term)) return term;
  const VariableId variable = temporary(at, role, terms_.typeOf(term));
  assign({{variable, term}});
  return automaton_.termOf(variable);
}

Term Builder::anyValue(NodeId at, Scalar type) {
  const VariableId variable = temporary(at, '?', type);
  step({.kind = EdgeKind::Havoc, .assignments = {{variable}}});
  return automaton_.termOf(variable);
}

/// Those in functions that nothing calls are properties too.
void Builder::declareAssertions() {
  for (const Symbol& symbol : syntax_.symbols) {
    if (symbol.kind != SymbolKind::Function || builtinOf(symbol) != Builtin::None) continue;
    walk(syntax_, symbol.definition, [&](NodeId id) {
      const SymbolId callee = node(id).kind == NodeKind::Call ? calleeOf(syntax_, node(id)) : none;
      const Builtin builtin = callee == none ? Builtin::None : builtinOf(syntax_.symbols[callee]);
      if (builtin == Builtin::Error) checkOf(id, CheckKind::ErrorCall, symbol);
      if (builtin == Builtin::Assert || builtin == Builtin::AssertionFailure) checkOf(id, CheckKind::Assertion, symbol);
      return true;
    });
  }
}

std::vector<Builder::Operand> Builder::entryArguments() {
  std::vector<Operand> arguments;
  for (const SymbolId id : function().parameters) {
    const Symbol& parameter = syntax_.symbols[id];
    const Place own = memory_.fits(parameter.type) ? memory_.placeOf(id) : Place{};
    for (const Assignment& cell : memory_.variablesOf(own)) {
      const Variable& variable = automaton_.variables[cell.variable];
      const bool isInput = function().name != "main" && !variable.isTemporary && !variable.isPointer;
      if (isInput) automaton_.parameters.push_back(cell.variable);
      step({.kind = isInput ? EdgeKind::Input : EdgeKind::Havoc, .assignments = {cell}});
      if (!variable.isPointer) continue;
      walk(syntax_, function().definition, [&](NodeId use) {
        if (node(use).kind == NodeKind::Name && node(use).value == id)
          refuse(use,
                 "the entry function's parameter " + parameter.name + " holds a pointer, which cannot be an input");
        return true;
      });
    }
    arguments.push_back({none, own});
  }
  return arguments;
}

void Builder::initialiseGlobals() {
  for (const auto& [owner, active] : memory_.activity()) assign({{active, falseTerm}});
  // An initialiser may use further globals.
  for (size_t i = 0; i < memory_.globalsUsed().size(); ++i) {
    const SymbolId id = memory_.globalsUsed()[i];
    const Symbol& global = syntax_.symbols[id];
    const Place place = memory_.placeOf(id);
    if (global.definition != none) {
      initialise(place, global.definition, none);
    } else if (global.isDefined) {
      assign(memory_.clear(place));
    } else {
      step({.kind = EdgeKind::Havoc, .assignments = memory_.variablesOf(place)});
    }
  }
}

Automaton Builder::build() {
  span_ = syntax_.symbols[entry_].span;
  automaton_.sites.push_back({SiteKind::End, span_, automaton_.entry});
  automaton_.contexts.push_back({});
  frames_.push_back({entry_, 0});
  declareAssertions();
  ending_ = newLocation();
  const Location body = here_ = newLocation();
  inlineBody(entry_, entryArguments());
  join(ending_);
  assign({}, Automaton::endSite);
  here_ = Automaton::start;
  span_ = function().span;
  initialiseGlobals();
  jump(body);

  automaton_.tidy();
  propagateConstants(automaton_);
  for (const Edge& edge : automaton_.edges)
    if (edge.kind == EdgeKind::Refuse)
      throw InputError(automaton_.positionOf(refusals_[edge.check].first), refusals_[edge.check].second);
  dropSettledBounds(automaton_);
  return std::move(automaton_);
}

Automaton buildAutomaton(const Syntax& syntax, SourceFiles files, const std::string& entry) {
  std::vector<uint32_t> depths;
  for (const Node& node : syntax.nodes) {
    uint32_t depth = 0;
    for (const NodeId child : node.children) depth = std::max(depth, depths[child] + 1);
    if (depth > maxNesting)
      throw InputError({(*files)[node.span.file].path, node.span.line}, "this is nested more than 2,000 deep");
    depths.push_back(depth);
  }
  std::vector<std::string> functions;
  for (SymbolId id = 0; id < syntax.symbols.size(); ++id) {
    const Symbol& symbol = syntax.symbols[id];
    if (symbol.kind != SymbolKind::Function || !symbol.isDefined) continue;
    if (symbol.name == entry) return Builder(syntax, std::move(files), id).build();
    functions.push_back(symbol.name);
  }
  throw InputError({files->front().path},
                   "there is no function " + entry + " to start from" + suggestion(entry, functions));
}

}  // namespace cohort::cfa
