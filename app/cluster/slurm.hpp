#pragma once
#include "app/cluster/sharding.hpp"

namespace cohort {

struct SlurmRequest {
  size_t shards = 1;
  std::string plan;
  std::string store;
  /// Cohort's own command line, from the path of the program on. Jobs repeat it with --slurm-job and --shard.
  std::vector<std::string> command;
  std::vector<std::string> sbatchOptions;
};

/// Runs the shards as a job array, submits lost ones again, and merges them into the store. A stop cancels the jobs and
/// keeps what they had found. `onNotice` is told of submissions.
RunResult runOnSlurm(const Project& project, const std::vector<Variant>& variants, const SlurmRequest& request,
                     const StopFlag& stop, const std::function<void(const Progress&)>& onProgress,
                     const std::function<void(const std::string&)>& onNotice);

/// The other end: one job of the array. `check` runs the shard on the store that it is given.
void serveSlurmJob(
    const std::string& folder, const Shard& shard, const StopFlag& stop,
    const std::function<void(const std::string& store, const std::function<void(const Progress&)>&)>& check);

}  // namespace cohort
