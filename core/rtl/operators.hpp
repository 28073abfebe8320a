// Yosys's word-level operator cells, as its simulation library defines them. Where that gives x, the result is free.
#pragma once
#include <functional>
#include <optional>
#include <string_view>

#include "core/circuit/aig.hpp"

namespace cohort {

struct OperatorCell {
  std::string_view type;
  Word a;
  Word b;
  bool aSigned = false;
  bool bSigned = false;
  size_t width = 0;  // of the result
};

/// Nothing for a type that is no operator, or a power that Cohort cannot expand.
std::optional<Word> lowerOperator(Aig& aig, const OperatorCell& cell, const std::function<Lit()>& freeBit);

/// `value`, but free when `undefined` is true.
Word freeWhen(Aig& aig, Lit undefined, Word value, const std::function<Lit()>& freeBit);

}  // namespace cohort
