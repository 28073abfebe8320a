#pragma once
#include <array>

#include "core/circuit/circuit.hpp"
#include "core/circuit/evidence.hpp"

namespace cohort {

/// A signal's value in each step of a trace, as binary digits, most significant first.
struct Wave {
  std::string name;
  std::vector<std::string> values;
};

std::vector<Wave> wavesOf(const Circuit& circuit, const Trace& trace, const std::vector<Signal>& signals);

/// Signals in the order to show them: first those that the targets depend on, the closest first, with one name for
/// the same wires.
struct RankedSignals {
  std::vector<Signal> signals;
  size_t inCone = 0;
};
RankedSignals rankSignals(const Circuit& circuit, std::span<const Lit> targets);

enum class Radix : uint8_t { Auto, Binary, Unsigned, Signed, Hex };
inline constexpr std::array<std::string_view, 5> radixNames{"automatic", "binary", "unsigned", "signed", "hexadecimal"};
/// `Auto` is decimal up to 16 bits. Past 64 bits, all but binary are hexadecimal.
std::string inRadix(std::string_view binary, Radix radix);
/// As numbers, whatever their widths.
bool sameValue(std::string_view a, std::string_view b);

/// A value change dump (IEEE 1364), ten time units to the step. Dots in names become scopes.
std::string writeVcd(const std::vector<Wave>& waves, const std::string& top);

}  // namespace cohort
