#pragma once
#include <map>

#include "core/insight/matrix.hpp"

namespace cohort {

/// Which parameters make a difference, judged on the pairs of variants that differ in one parameter alone.
struct Influence {
  /// Per property, the parameters that can change its verdict.
  std::map<std::string, std::vector<std::string>> deciding;
  /// The parameters that were varied and change no verdict. Empty unless every pair is settled.
  std::vector<std::string> idle;

  explicit Influence(const Matrix& matrix);
};

}  // namespace cohort
