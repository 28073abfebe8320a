#pragma once
#include <map>

#include "core/circuit/outcome.hpp"
#include "core/space/variants.hpp"

namespace cohort {

/// Which parameters make a difference, judged on the pairs of variants that differ in one parameter alone.
struct Influence {
  /// Per property, the parameters that can change its verdict.
  std::map<std::string, std::vector<std::string>> deciding;
  /// The parameters that were varied and change no verdict. Empty unless every pair is settled.
  std::vector<std::string> idle;

  Influence(const Project& project, const std::vector<Variant>& variants, const std::vector<Outcome>& outcomes);
};

}  // namespace cohort
