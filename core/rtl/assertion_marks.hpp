// Yosys names unlabelled assertions by line and counter, and rejects a label that a loop repeats. So each assertion is
// relabelled with a number. One in a loop or a task is instead wrapped in a block that declares a marker, which its
// condition reads: Yosys gives the marker the scope of that copy. A temporal one becomes a sampler, a register that
// takes its operands and bounds at each tick of its clock, and is put together again after Yosys.
#pragma once
#include <memory>

#include "core/rtl/sva_declarations.hpp"
#include "core/temporal/monitor.hpp"

namespace cohort {

/// Which of Yosys's front ends a text is for.
enum class Reader : uint8_t { Verilog, Slang };

inline constexpr std::string_view markPrefix = "cohort__";
/// After the prefix and the number.
inline constexpr char markerSuffix = 'm';
inline constexpr char samplerSuffix = 's';
/// The clock of a property that names none.
inline constexpr std::string_view stepClock = "cohort__step";
/// Stands in for $initstate.
inline constexpr std::string_view firstStepWire = "cohort__first";
/// Comes first in a property that is LTL.
inline constexpr std::string_view ltlKeyword = "cohort__ltl";
/// A sampler has the operands, then the condition that disables, then each bound that is not a plain number.
inline constexpr size_t boundBits = 64;
std::optional<int64_t> plainBound(const Tokens& bound);

struct AssertionSite {
  std::string label;  // the user's, or one made from the assertion's text
  SourcePosition position;
  Role role = Role::Assert;
  std::shared_ptr<const Claim> claim;  // of a temporal one
  std::string text;                    // likewise: all that its monitor depends on
  bool isConditional = false;          // a marker in its always block tells when an attempt starts
};

/// By number, which is unique in the design and depends on no other module.
using AssertionSites = std::map<uint64_t, AssertionSite>;

/// Rewrites the tokens of one module. Refuses the assertion forms that Cohort cannot model.
AssertionSites markAssertions(Tokens& module, std::string_view name, const Preprocessed& source,
                              const SvaDeclarations& shared, Reader reader);

}  // namespace cohort
