#pragma once
#include "core/space/variants.hpp"

namespace cohort {

/// Part `index` of `count`, counted from 1.
struct Shard {
  static constexpr size_t maxCount = 10'000;

  size_t index = 1;
  size_t count = 1;

  /// From "I/N". Throws InputError.
  static Shard parse(const std::string& text);
  /// Where it starts among so many variants, and how many of them it has.
  [[nodiscard]] size_t start(size_t variants) const { return (variants * (index - 1) + count - 1) / count; }
  [[nodiscard]] size_t size(size_t variants) const { return Shard{index + 1, count}.start(variants) - start(variants); }
  [[nodiscard]] std::string text() const { return std::to_string(index) + "/" + std::to_string(count); }
};

/// One stretch of the order in which variants are checked, so that neighbours stay together and can help each other.
/// The shards of a space differ in size by at most one variant. They keep the order of `variants`.
std::vector<Variant> variantsOfShard(const Project& project, const std::vector<Variant>& variants, const Shard& shard);

}  // namespace cohort
