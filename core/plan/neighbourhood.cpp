#include "core/plan/neighbourhood.hpp"

#include <algorithm>
#include <numeric>

namespace cohort {
namespace {

/// Only this far either way in the order is searched, which keeps large spaces linear.
constexpr size_t window = 1000;

}  // namespace

Neighbourhood::Neighbourhood(const Project& project, const std::vector<Variant>& variants)
    : width_(project.parameters.size()), order_(variants.size()), rank_(variants.size()) {
  std::vector<std::vector<int32_t>> codes(variants.size());
  for (size_t i = 0; i < variants.size(); ++i) {
    bool reflected = false;
    for (const ParameterKind kind : {ParameterKind::File, ParameterKind::Task, ParameterKind::Macro,
                                     ParameterKind::Module, ParameterKind::Input}) {
      for (size_t p = 0; p < width_; ++p) {
        if (project.parameters[p].kind != kind) continue;
        const auto choice = static_cast<int32_t>(variants[i][p] - project.parameters[p].values.data());
        choices_.push_back(choice);
        codes[i].push_back(reflected ? -choice : choice);
        reflected ^= choice % 2 == 1;
      }
    }
  }
  std::iota(order_.begin(), order_.end(), 0);
  std::sort(order_.begin(), order_.end(), [&](size_t a, size_t b) { return codes[a] < codes[b]; });
  for (size_t rank = 0; rank < order_.size(); ++rank) rank_[order_[rank]] = rank;
}

std::vector<size_t> Neighbourhood::nearest(size_t variant, size_t count,
                                           const std::function<bool(size_t)>& eligible) const {
  std::vector<std::tuple<int, size_t, size_t>> found;
  const size_t own = rank_[variant];
  for (size_t rank = own - std::min(own, window); rank < std::min(own + window, order_.size()); ++rank) {
    const size_t other = order_[rank];
    if (other == variant || !eligible(other)) continue;
    int distance = 0;
    for (size_t p = 0; p < width_; ++p) {
      const int gap = std::abs(choices_[variant * width_ + p] - choices_[other * width_ + p]);
      distance += gap == 0 ? 0 : 3 + std::min(gap, 4);
    }
    found.emplace_back(distance, std::max(rank, own) - std::min(rank, own), other);
  }
  count = std::min(count, found.size());
  std::partial_sort(found.begin(), found.begin() + static_cast<ptrdiff_t>(count), found.end());
  std::vector<size_t> nearest(count);
  for (size_t i = 0; i < count; ++i) nearest[i] = std::get<2>(found[i]);
  return nearest;
}

}  // namespace cohort
