#pragma once
#include <functional>
#include <set>

#include "core/program/syntax.hpp"

namespace cohort::cfa {

/// What a call does that is not inlined.
enum class Builtin : uint8_t {
  None,
  Input,
  Assume,
  Assert,
  AssertionFailure,
  Error,
  End,
  Output,
  FirstArgument,
  SetBytes,
  CopyBytes
};

Builtin builtinOf(const Symbol& function);

/// The function that a call names, or `none` if it goes through a pointer.
SymbolId calleeOf(const Syntax& syntax, const Node& call);

/// Visits the node and those below it, as long as `visit` returns true.
void walk(const Syntax& syntax, NodeId node, const std::function<bool(NodeId)>& visit);

/// What must be known of the code that the entry function can reach before any of it is lowered.
struct Survey {
  std::set<SymbolId> addressed;
  bool punning = false;
  std::vector<bool> hasEffects;  // per node

  Survey(const Syntax& syntax, SymbolId entry);
};

}  // namespace cohort::cfa
