// Evidence in the design's own names, ready to be shown.
#pragma once
#include "app/runner/inspect.hpp"
#include "core/formats/waveform.hpp"
#include "core/program/source_path.hpp"

namespace cohort {

/// The inputs of a trace, given to another variant.
struct Replay {
  std::string label;
  std::vector<Wave> waves;                // one for each of the trace's; without values if the variant lacks the signal
  std::optional<size_t> firstDifference;  // among the signals of the cone
  std::optional<size_t> brokenAssumptions;  // the first step that the variant's assumptions do not allow
};

struct TraceView {
  std::vector<Wave> waves;
  size_t inCone = 0;  // these come first
  size_t steps = 0;
  bool isFailure = true;
  std::optional<uint32_t> loop;
  std::optional<Replay> replay;
  std::vector<cfa::PathStep> path;  // of a C program, which says more than its waves

  [[nodiscard]] bool differs(size_t wave, size_t step) const;
  [[nodiscard]] bool everDiffers(size_t wave) const;
};

TraceView viewOfTrace(const Inspection& found);

/// Inputs and free initial values are matched by name; those without a match are zero. Does nothing for C.
void addReplay(TraceView& view, const Inspection& found, const Project& project, const Variant& other,
               const std::string& label, Store& store, const StopFlag& stop);

/// The first `limit` clauses of the invariant, as Verilog expressions.
std::vector<std::string> invariantText(const Inspection& found, size_t limit);

}  // namespace cohort
