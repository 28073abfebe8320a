#pragma once
#include <algorithm>
#include <atomic>
#include <mutex>
#include <string>
#include <unordered_map>

namespace cohort {

/// How induction over all assertions has fared on the variants so far. Safe to use from several threads.
class InductionRecord {
 public:
  /// Whether it has settled what a quick search could not, and so goes first.
  [[nodiscard]] bool leads() const { return leads_; }
  [[nodiscard]] bool isWorthATry() const { return leads_ || misses_ < maxMisses; }
  void noteTry(bool paidOff) {
    if (!leads_) paidOff ? void(leads_ = true) : void(++misses_);
  }
  /// It stops going first if the assertions that it leaves keep costing more than it does: their lemmas would have
  /// proved the others too.
  void noteLead(double seconds, double secondsForTheRest) {
    if (secondsForTheRest <= seconds) {
      misses_ = 0;
    } else if (++misses_ >= maxMisses) {
      leads_ = false;
    }
  }

  /// The depth to try first; 0 if the property has only ever resisted.
  unsigned depthFor(const std::string& property) {
    const std::scoped_lock lock(mutex_);
    const auto found = depths_.find(property);
    return found == depths_.end() ? 1 : found->second;
  }
  void noteProof(const std::string& property, unsigned depth) {
    const std::scoped_lock lock(mutex_);
    depths_[property] = std::max(depths_[property], depth);
  }
  void noteFailure(const std::string& property) { noteProof(property, 0); }

 private:
  static constexpr unsigned maxMisses = 3;

  std::atomic<bool> leads_ = false;
  std::atomic<unsigned> misses_ = 0;
  std::mutex mutex_;
  std::unordered_map<std::string, unsigned> depths_;
};

}  // namespace cohort
