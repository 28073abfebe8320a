#pragma once
#include "core/temporal/formula.hpp"

namespace cohort {

/// What stands between the parentheses of `assert property`, with named sequences and properties already expanded.
/// `clock` and `disable` are the defaults. Throws InputError at `where` for any operator that Cohort does not model.
Claim parseSva(TokenSpan tokens, const Tokens& clock, const Tokens& disable, const SourcePosition& where);

/// Whether there is more to it than a boolean expression.
bool hasSvaOperator(TokenSpan tokens);

}  // namespace cohort
