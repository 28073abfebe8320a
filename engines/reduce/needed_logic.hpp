// Which latches each target turns out to need (proof-based abstraction; McMillan and Amla, 2003). Every latch gets a
// switch that can cut it loose; the switches in the core of a bounded check are the latches that its proof needs.
#pragma once
#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

/// For each target, a bit per latch. Looks as many steps ahead as the budget allows.
std::vector<std::vector<uint64_t>> findNeededLatches(const Circuit& circuit, std::span<const Lit> targets,
                                                     const Budget& budget);

}  // namespace cohort
