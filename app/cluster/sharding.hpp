// Running one shard, and putting shards together again. A shard is an ordinary run whose facts say which part of which
// plan it is.
#pragma once
#include "app/runner/run.hpp"
#include "core/plan/shards.hpp"
#include "storage/transfer.hpp"

namespace cohort {

/// Equal for the shards of one check, on any machine and in any folder. `settings` stands for all that decides the
/// circuits apart from the sources and the variants.
std::string planOf(const Project& project, const std::vector<Variant>& variants, const std::string& settings);

/// Narrows `variants` to the shard's, which may leave none, and checks those.
RunResult runShard(const Project& project, std::vector<Variant>& variants, const Shard& shard, const std::string& plan,
                   Store& store, RunOptions options, const StopFlag& stop,
                   const std::function<void(const Progress&)>& onProgress);

struct Merged {
  std::vector<int64_t> runs;  // as numbered in the target
  size_t shards = 0;          // 0 if the stores held whole runs
};

/// Joins the shards that the stores last ran into one run of `target`. Throws InputError, with the target untouched, if
/// one is repeated or from other sources, or, unless `partial`, missing or unfinished. Stores without shards have all
/// their runs copied.
Merged mergeStores(const std::vector<std::string>& stores, const std::string& target, bool partial);

}  // namespace cohort
