// Pruning a space before its variants are built (GenPC of Dureja and Rozier, 2018). The meta-model is simplified under
// the values chosen so far; only a parameter that still matters is branched on.
#pragma once
#include <functional>
#include <optional>

#include "core/space/variants.hpp"

namespace cohort {

/// Given a variant in which the `open` parameters are left free: one of those that still makes a difference, if any.
using FindDeciding = std::function<std::optional<size_t>(const Variant& variant, const std::vector<size_t>& open)>;

/// Splits `members`, which differ only in the `open` parameters, into classes that have the same circuit.
std::vector<std::vector<size_t>> classesOfAlike(const std::vector<Variant>& variants,
                                                const std::vector<size_t>& members, std::vector<size_t> open,
                                                const FindDeciding& findDeciding);

}  // namespace cohort
