#pragma once
#include <functional>

#include "core/space/variants.hpp"

namespace cohort {

/// How alike the variants of a space are, judged by their parameter values.
class Neighbourhood {
 public:
  Neighbourhood(const Project& project, const std::vector<Variant>& variants);

  /// A reflected Gray code: consecutive variants differ in as little as the constraints allow. Macros change slowest
  /// and held inputs fastest, since that is also their order of cost to elaborate.
  [[nodiscard]] const std::vector<size_t>& order() const { return order_; }

  /// Up to `count` other variants for which `eligible` is true, nearest first.
  [[nodiscard]] std::vector<size_t> nearest(size_t variant, size_t count,
                                            const std::function<bool(size_t)>& eligible) const;

 private:
  size_t width_;
  std::vector<int32_t> choices_;  // per variant and parameter, the position of the value
  std::vector<size_t> order_;
  std::vector<size_t> rank_;
};

}  // namespace cohort
