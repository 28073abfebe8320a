// Ways to look at part of a matrix: filtered by values, folded, and counted by parameter.
#pragma once
#include <set>

#include "core/insight/matrix.hpp"

namespace cohort {

/// Per parameter, the positions of the values let through; all if there are none.
using ValueFilter = std::vector<std::set<uint32_t>>;

struct Share {
  uint32_t variants = 0;
  uint32_t passing = 0;
  uint32_t open = 0;  // neither known to pass nor to fail
};

enum class Standing : uint8_t { Passes, Fails, Open };
/// Per variant, against these rows.
std::vector<Standing> standingsOf(const Matrix& matrix, const Indices& requirements);

struct Filtered {
  Indices variants;
  Share total;
  /// Per parameter and value, what would remain if that value were the parameter's only one.
  std::vector<std::vector<Share>> shares;
};
Filtered applyFilter(const Matrix& matrix, const ValueFilter& filter, const std::vector<Standing>& standings);

/// By the values of one parameter, then of another.
std::vector<std::vector<Share>> crossCount(const Matrix& matrix, const Indices& variants,
                                           const std::vector<Standing>& standings, size_t down, size_t across);

struct FoldOptions {
  bool variants = true;
  bool properties = true;
  std::optional<size_t> groupBy;   // a parameter whose values are never folded together
  std::set<std::string> unfolded;  // properties whose folds are opened
};

/// Each row and column stands for those that look the same.
struct Folding {
  std::vector<Indices> rows;
  std::vector<Indices> columns;
  std::optional<size_t> groupBy;
};
/// Folded rows with failures come first, and so do folded columns with few. `stale` is per variant, or empty.
Folding fold(const Matrix& matrix, const Indices& rows, const Indices& variants, const FoldOptions& options,
             const std::vector<bool>& stale = {});

}  // namespace cohort
