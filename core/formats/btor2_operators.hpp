#pragma once
#include <optional>
#include <string_view>

#include "core/circuit/aig.hpp"

namespace cohort {

/// The bit-vector operators of BTOR2. Both give nothing for a name that is not one.
std::optional<Word> applyBtor2Unary(Aig& aig, std::string_view name, const Word& a);
/// The operands have equal widths.
std::optional<Word> applyBtor2Binary(Aig& aig, std::string_view name, const Word& a, const Word& b);

}  // namespace cohort
