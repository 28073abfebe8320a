#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// The shortest beginning of one of the traces that comes back to an earlier value of `latches`, with every condition
/// true on the way round. The traces may be of a circuit that extends this one.
std::optional<Trace> findLasso(const Circuit& circuit, std::span<const Latch> latches, std::span<const Lit> conditions,
                               std::span<const Trace> traces);

}  // namespace cohort
