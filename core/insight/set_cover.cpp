// A greedy cover first, then branch and bound on the element that the fewest sets hold.
#include "core/insight/set_cover.hpp"

#include <algorithm>
#include <queue>

namespace cohort {
namespace {

constexpr size_t maxSteps = 400'000;

class CoverSearch {
 public:
  CoverSearch(size_t elements, const std::vector<Indices>& sets, const std::vector<size_t>& costs)
      : sets_(sets), costs_(costs), holders_(elements), order_(firstIndices(elements)), times_(elements) {
    for (uint32_t set = 0; set < sets.size(); ++set)
      for (const uint32_t element : sets[set]) holders_[element].push_back(set);
    std::stable_sort(order_.begin(), order_.end(),
                     [&](uint32_t a, uint32_t b) { return holders_[a].size() < holders_[b].size(); });
  }

  Indices run() {
    if (order_.empty() || holders_[order_[0]].empty()) return {};
    cheapest_ = *std::min_element(costs_.begin(), costs_.end());
    chooseGreedily();
    branch(0, 0);
    std::sort(best_.begin(), best_.end());
    return best_;
  }

 private:
  void count(uint32_t set, int change) {
    for (const uint32_t element : sets_[set]) times_[element] += change;
    steps_ += sets_[set].size();
  }

  void chooseGreedily() {
    const auto worth = [&](uint32_t set) {
      const auto gain = std::count_if(sets_[set].begin(), sets_[set].end(), [&](uint32_t e) { return !times_[e]; });
      return static_cast<double>(gain) / static_cast<double>(costs_[set]);
    };
    // Worth only falls, so a set whose worth is still as queued is the best.
    std::priority_queue<std::pair<double, uint32_t>> queue;
    for (uint32_t set = 0; set < sets_.size(); ++set) queue.emplace(worth(set), set);
    while (!queue.empty()) {
      const auto [queued, set] = queue.top();
      queue.pop();
      if (const double now = worth(set); now > 0 && now < queued) {
        queue.emplace(now, set);
      } else if (now > 0) {
        chosen_.push_back(set);
        count(set, 1);
      }
    }
    keepChosen();
    for (; !chosen_.empty(); chosen_.pop_back()) count(chosen_.back(), -1);
    steps_ = 0;
  }

  /// Takes the chosen sets as the best so far, less those that the others make needless.
  void keepChosen() {
    Indices dropped;
    best_.clear();
    bestCost_ = 0;
    for (const uint32_t set : chosen_) {
      if (std::all_of(sets_[set].begin(), sets_[set].end(), [&](uint32_t e) { return times_[e] > 1; })) {
        count(set, -1);
        dropped.push_back(set);
      } else {
        best_.push_back(set);
        bestCost_ += costs_[set];
      }
    }
    for (const uint32_t set : dropped) count(set, 1);
  }

  void branch(size_t next, size_t cost) {
    for (; next < order_.size() && times_[order_[next]]; ++next) ++steps_;
    if (next == order_.size()) return keepChosen();
    if (cost + cheapest_ >= bestCost_) return;
    for (const uint32_t set : holders_[order_[next]]) {
      if (++steps_ > maxSteps) return;
      if (cost + costs_[set] >= bestCost_) continue;
      chosen_.push_back(set);
      count(set, 1);
      branch(next + 1, cost + costs_[set]);
      count(set, -1);
      chosen_.pop_back();
    }
  }

  const std::vector<Indices>& sets_;
  const std::vector<size_t>& costs_;
  std::vector<Indices> holders_;
  Indices order_;
  std::vector<int> times_;  // per element, how many chosen sets hold it
  Indices chosen_;
  Indices best_;
  size_t bestCost_ = 0;
  size_t cheapest_ = 0;
  size_t steps_ = 0;
};

}  // namespace

Indices cheapestCover(size_t elements, const std::vector<Indices>& sets, const std::vector<size_t>& costs) {
  return CoverSearch(elements, sets, costs).run();
}

}  // namespace cohort
