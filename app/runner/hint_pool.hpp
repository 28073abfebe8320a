#pragma once
#include <deque>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "core/base/techniques.hpp"
#include "core/plan/neighbourhood.hpp"
#include "engines/reuse/matching.hpp"
#include "storage/store.hpp"

namespace cohort {

/// The variants that gave hints to another.
struct Donors {
  VariantTag nearest = 0;
  std::unordered_map<uint64_t, VariantTag> ofTraces;  // by goal, the nearest with a trace that reached it
};

/// The lemmas, frames and traces of this run and of earlier ones, shared by all threads.
class HintPool {
 public:
  HintPool(const Project& project, const std::vector<Variant>& variants, const Neighbourhood& neighbourhood,
           Store& store, const Techniques& techniques);

  /// From the variant's own last run, its nearest neighbours, and the traces that search found most recently.
  Seeds seedsFor(size_t variant, HintMatcher& matcher, Donors* credits = nullptr);

  /// `discovered` are those of its traces that were not replayed. If `partial`, the hints cover only some properties,
  /// and earlier ones for the variant are kept beside them.
  void add(size_t variant, HintMatcher& matcher, Seeds learnt, std::vector<Trace> discovered, bool partial);

 private:
  using Shared = std::shared_ptr<const Hints>;
  enum class Age : uint8_t { None, EarlierRun, ThisRun };
  Shared hintsOf(size_t variant);
  void keep(size_t variant, const Shared& hints);

  const Project& project_;
  const std::vector<Variant>& variants_;
  const Neighbourhood& neighbourhood_;
  Store& store_;
  Techniques techniques_;
  std::mutex mutex_;
  std::vector<Age> ages_;
  std::vector<Shared> loaded_;
  std::deque<size_t> loadOrder_;
  std::deque<Shared> discoveries_;
};

}  // namespace cohort
