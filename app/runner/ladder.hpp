#pragma once
#include "app/runner/group_solver.hpp"
#include "app/runner/hint_pool.hpp"

namespace cohort {

/// Takes the properties of one circuit up the reuse ladder, from `duplicate` on. Safe to use from several threads.
class Ladder {
 public:
  /// Without a pool, nothing is reused and each property is solved by itself.
  Ladder(HintPool* pool, const std::vector<SettledCone>& known);

  /// Settles the results that are still unknown; `results` has one per property. Returns the cones settled anew.
  std::vector<SettledCone> climb(size_t variant, VariantTag tag, const Circuit& circuit,
                                 std::vector<PairResult>& results, std::optional<DeadEnd>& deadEnd,
                                 SolveOptions options, const Budget& budget);

  /// Only while no thread climbs.
  [[nodiscard]] const SearchCounts& counts() const { return counts_; }

 private:
  struct Known {
    Verdict verdict;
    uint32_t depth;
    VariantTag source;
  };
  bool takeDuplicate(const Key& key, PairResult& result);
  EngineRecord record();
  void credit(const Harvest& harvest);

  HintPool* pool_;
  Experience experience_;
  std::mutex mutex_;
  std::unordered_map<Key, Known, KeyHash> known_;
  EngineRecord record_;
  SearchCounts counts_;
};

}  // namespace cohort
