#include <utility>

#include "core/program/builder.hpp"

namespace cohort::cfa {
namespace {

bool isJunction(const Node& node) { return node.kind == NodeKind::Binary && (node.text == "&&" || node.text == "||"); }
bool isNegation(const Node& node) { return node.kind == NodeKind::Unary && node.text == "!"; }

}  // namespace

Location Builder::label(const std::string& name) {
  const auto [entry, isNew] = frame().labels.try_emplace(name);
  return isNew ? entry->second = newLocation() : entry->second;
}

void Builder::statement(NodeId id) {
  const Node& n = node(id);
  if (n.kind != NodeKind::Block) span_ = n.span;
  const auto leave = [&](Location to, std::vector<Assignment> assignments = {}) {
    assign(std::move(assignments), site(id, SiteKind::Statement));
    jump(to);
    atBlockStart_ = true;
  };
  switch (n.kind) {
    case NodeKind::Block:
      for (const NodeId child : n.children) statement(child);
      return;
    case NodeKind::Declare: return declare(id);
    case NodeKind::If: {
      const Location then = newLocation(), otherwise = newLocation(), after = newLocation();
      decide(n.children[0], then, otherwise);
      join(then);
      statement(n.children[1]);
      jump(after);
      join(otherwise);
      statement(n.children[2]);
      return join(after);
    }
    case NodeKind::Loop: return loop(n);
    case NodeKind::Switch: return switchOver(id);
    case NodeKind::Case: join(frame().cases.at(id)); return statement(n.children[0]);
    case NodeKind::Label:
      join(label(n.text));
      assign({}, site(id, SiteKind::Label, n.text));
      return statement(n.children[0]);
    case NodeKind::Goto: return leave(label(n.text));
    case NodeKind::Break:
    case NodeKind::Continue: {
      const Location to = n.kind == NodeKind::Break ? frame().breakTo : frame().continueTo;
      return to == none ? void(refuse(id, "this jump out of a loop's head is not supported")) : leave(to);
    }
    case NodeKind::Return: {
      if (n.children.empty()) return leave(frame().exit);
      const Operand result = operand(n.children[0], false);
      return leave(frame().exit, store(resultOf(frame().function), result));
    }
    default: return discard(id);
  }
}

void Builder::declare(NodeId id) {
  const Node& n = node(id);
  const auto symbol = static_cast<SymbolId>(n.value);
  if (!memory_.fits(syntax_.symbols[symbol].type)) return void(refuse(id, "an object may have at most 8,192 scalars"));
  const Place target = memory_.placeOf(symbol);
  bool readsItself = false;
  walk(syntax_, id, [&](NodeId part) {
    readsItself |= node(part).kind == NodeKind::Name && node(part).value == symbol;
    return true;
  });
  if (n.children.empty() || readsItself) step({.kind = EdgeKind::Havoc, .assignments = memory_.variablesOf(target)});
  if (!n.children.empty()) initialise(target, n.children[0], id);
}

void Builder::initialise(const Place& target, NodeId value, NodeId shownAs) {
  if (node(value).kind != NodeKind::List) {
    const Operand source = operand(value, false);
    note(target, defined_);
    return assign(store(target, source), site(shownAs, SiteKind::Statement));
  }
  note(target, defined_);
  assign(memory_.clear(target), site(shownAs, SiteKind::Statement));
  for (const NodeId id : node(value).children) {
    const Node& part = node(id);
    initialise(Memory::part(target, part.value, part.type, part.bits), part.children[0], none);
  }
  defined_.clear();
}

void Builder::loop(const Node& loop) {
  const Location test = newLocation(), body = newLocation(), next = newLocation(), after = newLocation();
  jump(loop.value ? body : test);
  join(test);
  decide(loop.children[0], body, after);
  const Location outerBreak = std::exchange(frame().breakTo, after);
  const Location outerContinue = std::exchange(frame().continueTo, next);
  join(body);
  statement(loop.children[1]);
  frame().breakTo = outerBreak;
  frame().continueTo = outerContinue;
  join(next);
  statement(loop.children[2]);
  jump(test);
  join(after);
}

void Builder::switchOver(NodeId id) {
  const NodeId subject = node(id).children[0];
  const Term chosen = value(subject);
  const Scalar type = terms_.typeOf(chosen);
  const Location after = newLocation();
  const std::vector<std::string> used = used_;
  SiteId first = none;
  const auto addCase = [&](Term condition, const std::string& name, Location to) {
    used_ = used;
    const SiteId outcome = site(subject, SiteKind::Condition, name);
    if (first == none) first = outcome;
    automaton_.sites[outcome].isDecision = true;
    automaton_.sites[outcome].point = first;
    addEdge({.kind = EdgeKind::Assume, .condition = condition, .site = outcome}, to);
  };
  Location fallback = after;
  Term noCase = trueTerm;
  walk(syntax_, node(id).children[1], [&](NodeId inner) {
    const Node& n = node(inner);
    if (n.kind != NodeKind::Case) return n.kind != NodeKind::Switch;
    const Location to = frame().cases[inner] = newLocation();
    if (n.children.size() == 1) {
      fallback = to;
      return true;
    }
    const Term low = terms_.constant(node(n.children[1]).value, type);
    const Term high = terms_.constant(node(n.children[2]).value, type);
    const Term matches =
        low == high
            ? terms_.binary(Op::Equal, chosen, low)
            : terms_.invert(terms_.either(terms_.binary(Op::Less, chosen, low), terms_.binary(Op::Less, high, chosen)));
    noCase = terms_.both(noCase, terms_.invert(matches));
    addCase(matches, "case " + type.shown(terms_[low].value), to);
    return true;
  });
  addCase(noCase, "default", fallback);
  here_ = newLocation();
  const Location outerBreak = std::exchange(frame().breakTo, after);
  statement(node(id).children[1]);
  frame().breakTo = outerBreak;
  join(after);
}

void Builder::decide(NodeId condition, Location whenTrue, Location whenFalse) {
  NodeId inner = condition;
  while (isNegation(node(inner))) inner = node(inner).children[0];
  if (!isJunction(node(inner))) return branch(condition, whenTrue, whenFalse, true);
  const Location met = newLocation(), missed = newLocation();
  branch(condition, met, missed, false);
  here_ = met;
  addEdge({.site = site(condition, SiteKind::Outcome, "true")}, whenTrue);
  here_ = missed;
  addEdge({.site = site(condition, SiteKind::Outcome, "false")}, whenFalse);
  here_ = newLocation();
}

void Builder::branch(NodeId condition, Location whenTrue, Location whenFalse, bool isDecision) {
  const Node& n = node(condition);
  if (isNegation(n) && !isDecision) return branch(n.children[0], whenFalse, whenTrue, false);
  if (isJunction(n)) {
    const Location second = newLocation();
    branch(n.children[0], n.text == "&&" ? second : whenTrue, n.text == "&&" ? whenFalse : second, false);
    here_ = second;
    return branch(n.children[1], whenTrue, whenFalse, false);
  }
  const Term holds = terms_.truth(value(condition));
  if (terms_.isConstant(holds)) return jump(holds == trueTerm ? whenTrue : whenFalse);
  const std::vector<std::string> used = used_;
  const SiteId met = site(condition, SiteKind::Condition, "true");
  used_ = used;
  const SiteId missed = site(condition, SiteKind::Condition, "false");
  automaton_.sites[met].isDecision = automaton_.sites[missed].isDecision = isDecision;
  automaton_.sites[missed].point = met;
  addEdge({.kind = EdgeKind::Assume, .condition = holds, .site = met}, whenTrue);
  addEdge({.kind = EdgeKind::Assume, .condition = terms_.invert(holds), .site = missed}, whenFalse);
  here_ = newLocation();
}

}  // namespace cohort::cfa
