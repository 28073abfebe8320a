#pragma once
#include "core/temporal/formula.hpp"

namespace cohort {

/// Loosest first: `<->`, `->`, `||`, `&&`, then `U W R S`, then `! G F X Y Z O H`. Whatever has none of the temporal
/// operators or arrows in it is an operand, in Verilog or C. Throws InputError at `where`.
Claim parseLtl(TokenSpan tokens, const SourcePosition& where);

}  // namespace cohort
