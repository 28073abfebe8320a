#pragma once
#include <map>
#include <memory>

#include "core/rtl/design_source.hpp"
#include "core/rtl/netlist.hpp"

namespace cohort {

/// A module and, in the order of its instances, its children.
struct ModuleTree {
  std::string declaredName;
  std::shared_ptr<const Netlist> netlist;
  std::vector<std::shared_ptr<const ModuleTree>> children;
};

struct FlattenOptions {
  std::map<std::string, int64_t> heldInputs;
  /// An input of the top module, with `!` or `~` before it if it is active low. It is held in the first step.
  std::string reset;
  bool coversOnly = false;
  /// Also builds every named signal, for traces. The other inputs and latches keep their positions.
  bool withSignals = false;
  /// Adds a cover for each bit of each declared register, named `registerProbe` and then as the bit is.
  bool probesRegisters = false;
};

inline constexpr std::string_view registerProbe = "$register ";

/// Throws InputError unless each names an input that its value fits.
void checkHeldInputs(const ModuleTree& top, const FlattenOptions& options);

/// Builds the logic that the properties and assumptions depend on. Refuses combinational loops and wires with two
/// drivers. A step is an edge of the clock if that logic has just one, which is an input and is not read as data.
/// Otherwise a step is a moment at which any input may change, and a register takes the value that it saw one step
/// before its clock rose.
Circuit flatten(const ModuleTree& top, const DesignSource& source, const FlattenOptions& options);

}  // namespace cohort
