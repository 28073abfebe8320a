#pragma once
#include "engines/paths/integers.hpp"

namespace cohort::paths {

/// An equivalent conjunction, given `known`, with nothing in it that the rest implies, and with plain bounds on single
/// symbols in place of whatever amounts to no more than that.
Exprs simplifiedCondition(Integers& integers, const Expr& condition, const Expr& known);

/// What to call each symbol, by its id, and which to write first.
using SymbolNames = std::map<unsigned, std::pair<size_t, std::string>>;

/// A conjunction as a C expression; "1" if it is empty.
std::string asC(const Exprs& conjuncts, const SymbolNames& names);

}  // namespace cohort::paths
