// Yosys names unlabelled assertions by line and counter, and rejects a label that a loop repeats. So each assertion is
// relabelled with its number in the module. One in a loop or a task is instead wrapped in a block that declares a
// marker, which its condition reads: Yosys gives the marker the scope of that copy.
#pragma once
#include "core/rtl/preprocessor.hpp"

namespace cohort {

inline constexpr std::string_view markPrefix = "cohort__";

struct AssertionSite {
  std::string label;  // the user's, or one made from the assertion's text
  SourcePosition position;
};

/// Rewrites the tokens of one module. Refuses the assertion forms that Cohort cannot model.
std::vector<AssertionSite> markAssertions(Tokens& module, const Preprocessed& source);

}  // namespace cohort
