#pragma once
#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A signal's value in each step of a trace, as binary digits, most significant first.
struct Wave {
  std::string name;
  std::vector<std::string> values;
};

std::vector<Wave> wavesOf(const Circuit& circuit, const Trace& trace, const std::vector<Signal>& signals);

/// A value change dump (IEEE 1364), ten time units to the step. Dots in names become scopes.
std::string writeVcd(const std::vector<Wave>& waves, const std::string& top);

}  // namespace cohort
