#include <algorithm>

#include "core/program/builder.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxCallDepth = 500;
constexpr size_t maxBytesWeighed = 1'000'000;

std::string whyRefused(const std::string& name) {
  if (name == "malloc" || name == "calloc" || name == "realloc" || name == "free" || name.ends_with("alloca"))
    return "the heap is not supported (" + name + ")";
  if (name.starts_with("pthread_") || name.starts_with("thrd_")) return "threads are not supported (" + name + ")";
  return name + " has no body; give it one, or add its source file";
}

}  // namespace

Builder::Operand Builder::call(NodeId id) {
  const Node& n = node(id);
  const SymbolId callee = calleeOf(syntax_, n);
  const Builtin builtin = callee == none ? Builtin::None : builtinOf(syntax_.symbols[callee]);
  const auto effects =
      std::count_if(n.children.begin(), n.children.end(), [&](NodeId c) { return survey_.hasEffects[c]; });
  std::vector<Operand> arguments(n.children.size() - 1, {falseTerm});
  // From right to left, as gcc does, so that tests replay.
  for (size_t i = arguments.size(); i-- > 0 && builtin != Builtin::AssertionFailure;)
    arguments[i] = operand(n.children[i + 1], effects > survey_.hasEffects[n.children[i + 1]]);
  const Place result = temporaryPlace(id, 'r', n.type);
  callee == none ? callThrough(id, hold(id, 'f', value(n.children[0])), arguments, result)
                 : callFunction(id, callee, arguments, result);
  return {typeOf(id).isScalar() ? load(id, result) : falseTerm, result};
}

void Builder::callThrough(NodeId at, Term pointer, const std::vector<Operand>& arguments, const Place& result) {
  const auto agree = [&](TypeId a, TypeId b) {
    const Type &x = syntax_.types[a], &y = syntax_.types[b];
    return x.isAggregate() == y.isAggregate() && (x.isScalar() ? y.isScalar() : x.bits == y.bits);
  };
  const Location fork = here_, after = newLocation();
  Term noneCalled = trueTerm;
  for (const auto& [id, address] : memory_.addresses()) {
    const Symbol& callee = syntax_.symbols[id];
    bool suits = callee.kind == SymbolKind::Function && agree(callee.type, node(at).type) &&
                 callee.parameters.size() <= arguments.size();
    for (size_t i = 0; suits && i < callee.parameters.size(); ++i)
      suits = agree(syntax_.symbols[callee.parameters[i]].type, node(node(at).children[i + 1]).type);
    const Term isCalled = suits ? terms_.equals(pointer, address) : falseTerm;
    if (isCalled == falseTerm) continue;
    noneCalled = terms_.both(noneCalled, terms_.invert(isCalled));
    here_ = fork;
    step({.kind = EdgeKind::Assume, .condition = isCalled});
    callFunction(at, id, arguments, result);
    jump(after);
  }
  here_ = fork;
  step({.kind = EdgeKind::Assume, .condition = noneCalled});
  check(at, CheckKind::Bounds, trueTerm);
  jump(ending_);
  here_ = after;
}

void Builder::callFunction(NodeId at, SymbolId id, const std::vector<Operand>& arguments, const Place& result) {
  const Symbol& callee = syntax_.symbols[id];
  if (builtinOf(callee) != Builtin::None) return callBuiltin(at, callee, arguments, result);
  if (!callee.isDefined) return void(refuse(at, whyRefused(callee.name)));
  if (std::any_of(frames_.begin(), frames_.end(), [&](const Frame& frame) { return frame.function == id; }))
    return void(refuse(at, "recursion is not supported (" + callee.name + ")"));
  if (frames_.size() > maxCallDepth) return void(refuse(at, "calls are nested more than 500 deep"));
  if (arguments.size() < callee.parameters.size()) return void(refuse(at, callee.name + " gets too few arguments"));
  assign({}, site(at, SiteKind::Call, callee.name));
  const Span caller = span_;
  inlineBody(id, arguments);
  span_ = caller;
  const Place returned = resultOf(id);
  const Type& type = syntax_.types[callee.type];
  if (type.kind == TypeKind::Void) {
    // A call without a declaration expects an int.
    if (result.type != callee.type) step({.kind = EdgeKind::Havoc, .assignments = memory_.variablesOf(result)});
  } else {
    assign(store(result, {type.isScalar() ? load(at, returned) : none, returned}));
  }
}

void Builder::callBuiltin(NodeId at, const Symbol& callee, const std::vector<Operand>& arguments, const Place& result) {
  const Builtin builtin = builtinOf(callee);
  const SiteId shown = site(at, SiteKind::Call, callee.name);
  const Term first = arguments.empty() ? none : arguments[0].term;
  if (first == none && (builtin == Builtin::Assume || builtin == Builtin::Assert || builtin == Builtin::FirstArgument))
    return void(refuse(at, callee.name + " needs a number"));
  switch (builtin) {
    case Builtin::Input:
      if (!typeOf(at).isScalar() || typeOf(at).kind == TypeKind::Pointer)
        return void(refuse(at, "an input must be an integer"));
      return step({.kind = EdgeKind::Input, .assignments = memory_.variablesOf(result), .site = shown});
    case Builtin::Assume: return step({.kind = EdgeKind::Assume, .condition = terms_.truth(first), .site = shown});
    case Builtin::Output:
      return step({.kind = EdgeKind::Havoc, .assignments = memory_.variablesOf(result), .site = shown});
    case Builtin::FirstArgument: return assign(store(result, arguments[0]), shown);
    case Builtin::SetBytes:
    case Builtin::CopyBytes:
      if (first != none) assign(store(result, arguments[0]));
      return writeBytes(at, callee, arguments, shown);
    case Builtin::Assert:
      assign({}, shown);
      check(at, CheckKind::Assertion, terms_.equals(first, 0));
      addEdge({.kind = EdgeKind::Assume, .condition = terms_.equals(first, 0)}, ending_);
      return step({.kind = EdgeKind::Assume, .condition = terms_.truth(first)});
    default:
      assign({}, shown);
      if (builtin != Builtin::End)
        check(at, builtin == Builtin::Error ? CheckKind::ErrorCall : CheckKind::Assertion, trueTerm);
      jump(ending_);
      atBlockStart_ = true;
  }
}

void Builder::writeBytes(NodeId at, const Symbol& callee, const std::vector<Operand>& arguments, SiteId shown) {
  const auto isScalar = [](const Operand& argument) { return argument.term != none; };
  if (arguments.size() != 3 || !std::all_of(arguments.begin(), arguments.end(), isScalar) ||
      !terms_.isConstant(arguments[2].term) || terms_[arguments[2].term].value > 8 * Memory::maxCells)
    return void(refuse(at, callee.name + " needs a constant size, of at most 65,536 bytes"));
  const auto count = static_cast<uint32_t>(terms_[arguments[2].term].value);
  if (count == 0) return assign({}, shown);
  const bool copies = builtinOf(callee) == Builtin::CopyBytes;
  const Place target = memory_.bytesAt(arguments[0].term, count, true);
  const Place source = copies ? memory_.bytesAt(arguments[1].term, count, false) : target;
  if (target.spots.size() * (copies ? source.spots.size() : 1) * count > maxBytesWeighed)
    return void(refuse(at, callee.name + " could touch too many places; name its objects directly"));
  check(at, CheckKind::Bounds, terms_.invert(terms_.both(memory_.isValid(target), memory_.isValid(source))));
  assign(copies ? memory_.copy(target, source) : memory_.setBytes(target, arguments[1].term), shown);
}

Place Builder::resultOf(SymbolId id) {
  const Symbol& callee = syntax_.symbols[id];
  const auto [entry, isNew] = temporaryPlaces_.try_emplace({callee.definition, 'R'});
  if (isNew && memory_.fits(callee.type)) entry->second = memory_.temporary(callee.name, callee.type);
  return entry->second;
}

void Builder::inlineBody(SymbolId id, const std::vector<Operand>& arguments) {
  const Symbol& callee = syntax_.symbols[id];
  const Context outer = automaton_.contexts[frame().context];
  const uint32_t line = span_.line - std::min(span_.line, function().span.line);
  automaton_.contexts.push_back(
      {outer.depth ? outer.path + "+" + std::to_string(line) + "/" + callee.name : callee.name, outer.depth + 1});
  frames_.push_back({id, static_cast<uint32_t>(automaton_.contexts.size() - 1), newLocation()});
  span_ = callee.span;

  std::vector<Assignment> entering;
  for (size_t i = 0; i < callee.parameters.size(); ++i) {
    if (!memory_.fits(syntax_.symbols[callee.parameters[i]].type)) continue;
    const Place parameter = memory_.placeOf(callee.parameters[i]);
    note(parameter, defined_);
    for (const Assignment& assignment : store(parameter, arguments[i])) entering.push_back(assignment);
  }
  const auto active = memory_.activity().find(id);
  if (active != memory_.activity().end()) entering.push_back({active->second, trueTerm});
  atBlockStart_ = true;
  assign(std::move(entering), site(callee.definition, SiteKind::Entry));

  // A jump may pass a declaration, and a function may end without a result; neither may leave an earlier call's value.
  std::vector<Assignment> locals;
  bool jumps = false;
  walk(syntax_, callee.definition, [&](NodeId inner) {
    jumps |= node(inner).kind == NodeKind::Goto || node(inner).kind == NodeKind::Switch;
    return !jumps;
  });
  walk(syntax_, jumps ? callee.definition : none, [&](NodeId inner) {
    const Node& n = node(inner);
    if (n.kind == NodeKind::Declare && memory_.fits(syntax_.symbols[n.value].type))
      for (const Assignment& cell : memory_.variablesOf(memory_.placeOf(n.value))) locals.push_back(cell);
    return true;
  });
  for (const Assignment& cell : memory_.variablesOf(resultOf(id))) locals.push_back(cell);
  if (!locals.empty()) step({.kind = EdgeKind::Havoc, .assignments = std::move(locals)});

  statement(callee.definition);
  join(frame().exit);
  atBlockStart_ = false;
  std::vector<Assignment> leaving;
  if (active != memory_.activity().end()) leaving.push_back({active->second, falseTerm});
  assign(std::move(leaving), site(callee.definition, SiteKind::Exit));
  frames_.pop_back();
}

}  // namespace cohort::cfa
