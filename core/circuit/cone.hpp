#pragma once
#include "core/circuit/circuit.hpp"

namespace cohort {

enum class Reach : uint8_t { Combinational, Sequential };

/// Marks the nodes that the roots depend on: within one step, or through latches too.
std::vector<bool> coneOf(const Circuit& circuit, std::span<const Lit> roots, Reach reach);

/// The sequential cone of all properties, guards and assumptions.
std::vector<bool> coneOfChecks(const Circuit& circuit);

/// The gates that the roots depend on within one step, in ascending order.
std::vector<uint32_t> gatesUnder(const Circuit& circuit, std::span<const Lit> roots);

/// Copies the logic under `root` into `target`. Every leaf under it must already have an image in `map`.
Lit copyLogic(const Aig& source, Lit root, Aig& target, NodeMap& map);

}  // namespace cohort
