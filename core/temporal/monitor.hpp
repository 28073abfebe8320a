#pragma once
#include "core/circuit/circuit.hpp"
#include "core/temporal/formula.hpp"

namespace cohort {

enum class Role : uint8_t { Assert, Assume, Cover };

inline constexpr uint32_t maxTemporalBound = 10'000;

/// Ends the name of the one latch of a monitor that `disabled` leaves alone.
inline constexpr std::string_view lastingSuffix = "$used";

struct MonitorInputs {
  std::vector<Lit> operands;
  std::vector<int64_t> bounds;
  Lit enabled = trueLit;    // an attempt starts in each step in which this is true
  Lit disabled = falseLit;  // ends all attempts
};

/// Adds a property to the circuit, or an assumption and perhaps a fairness constraint. The monitor's latches start at 0
/// and, like its inputs, are named after `name`. An assertion is Live only if it has a strong, unbounded operator.
/// Throws InputError for a bound or a monitor that is past the limits.
void addMonitor(Circuit& circuit, const Claim& claim, Role role, const MonitorInputs& inputs, const std::string& name);

}  // namespace cohort
