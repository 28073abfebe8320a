#pragma once
#include <map>
#include <mutex>

#include "core/base/budget.hpp"
#include "core/circuit/circuit.hpp"

namespace cohort {

/// Which LTL formulas imply which, whatever the design. Each answer is a certified proof about the two monitors alone,
/// and serves all variants. Safe to use from several threads.
class LtlImplications {
 public:
  /// The other assertions of the circuit that imply this one.
  std::vector<size_t> strongerThan(const Circuit& circuit, size_t property, const Budget& budget);

 private:
  std::mutex mutex_;
  std::map<std::pair<const Claim*, const Claim*>, bool> known_;
};

}  // namespace cohort
