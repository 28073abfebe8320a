#include "core/program/survey.hpp"

#include <algorithm>
#include <map>

namespace cohort::cfa {
namespace {

/// The object that a place is part of, unless it is reached through a pointer.
SymbolId rootOf(const Syntax& syntax, NodeId id) {
  const Node& node = syntax.nodes[id];
  if (node.kind == NodeKind::Member || node.kind == NodeKind::Index) return rootOf(syntax, node.children[0]);
  if (node.kind == NodeKind::Comma) return rootOf(syntax, node.children[1]);
  return node.kind == NodeKind::Name ? static_cast<SymbolId>(node.value) : none;
}

}  // namespace

Builtin builtinOf(const Symbol& function) {
  static const std::map<std::string_view, Builtin> withoutBody{{"__VERIFIER_assume", Builtin::Assume},
                                                               {"__VERIFIER_assert", Builtin::Assert},
                                                               {"assert", Builtin::Assert},
                                                               {"__assert_fail", Builtin::AssertionFailure},
                                                               {"abort", Builtin::End},
                                                               {"exit", Builtin::End},
                                                               {"_Exit", Builtin::End},
                                                               {"_exit", Builtin::End},
                                                               {"printf", Builtin::Output},
                                                               {"fprintf", Builtin::Output},
                                                               {"puts", Builtin::Output},
                                                               {"fputs", Builtin::Output},
                                                               {"putchar", Builtin::Output},
                                                               {"fflush", Builtin::Output},
                                                               {"memset", Builtin::SetBytes},
                                                               {"memcpy", Builtin::CopyBytes},
                                                               {"memmove", Builtin::CopyBytes},
                                                               {"__builtin_expect", Builtin::FirstArgument}};
  if (function.name == "reach_error" || function.name == "__VERIFIER_error") return Builtin::Error;
  if (function.isDefined) return Builtin::None;
  if (function.name.starts_with("__VERIFIER_nondet_")) return Builtin::Input;
  const auto found = withoutBody.find(function.name);
  return found == withoutBody.end() ? Builtin::None : found->second;
}

SymbolId calleeOf(const Syntax& syntax, const Node& call) {
  const Node& callee = syntax.nodes[call.children[0]];
  return callee.kind == NodeKind::Name ? static_cast<SymbolId>(callee.value) : none;
}

void walk(const Syntax& syntax, NodeId node, const std::function<bool(NodeId)>& visit) {
  if (node == none || !visit(node)) return;
  for (const NodeId child : syntax.nodes[node].children) walk(syntax, child, visit);
}

Survey::Survey(const Syntax& syntax, SymbolId entry) {
  for (const Node& node : syntax.nodes)
    hasEffects.push_back(
        (node.kind >= NodeKind::Assign && node.kind <= NodeKind::Increment) || node.kind == NodeKind::Call ||
        node.kind == NodeKind::Declare ||
        std::any_of(node.children.begin(), node.children.end(), [&](NodeId c) { return hasEffects[c]; }));
  std::set<SymbolId> seen{entry};
  std::vector<SymbolId> pending{entry};
  const std::function<bool(NodeId)> visit = [&](NodeId id) {
    const Node& node = syntax.nodes[id];
    if (node.kind == NodeKind::Name && seen.insert(node.value).second) pending.push_back(node.value);
    if (node.kind == NodeKind::Cast && node.value) punning = true;
    if (node.kind == NodeKind::AddressOf) addressed.insert(rootOf(syntax, node.children[0]));
    const SymbolId callee = node.kind == NodeKind::Call ? calleeOf(syntax, node) : none;
    const Builtin builtin = callee == none ? Builtin::None : builtinOf(syntax.symbols[callee]);
    if (builtin != Builtin::Output) return builtin != Builtin::AssertionFailure && builtin != Builtin::Error;
    // Nothing reads the strings that are only printed.
    for (const NodeId argument : node.children)
      if (syntax.nodes[argument].kind != NodeKind::AddressOf || hasEffects[argument]) walk(syntax, argument, visit);
    return false;
  };
  while (!pending.empty()) {
    const SymbolId symbol = pending.back();
    pending.pop_back();
    walk(syntax, syntax.symbols[symbol].definition, visit);
  }
  addressed.erase(none);
}

}  // namespace cohort::cfa
