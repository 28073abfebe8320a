#include <fmt/core.h>

#include "app/cluster/exchange.hpp"
#include "app/cluster/slurm.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr double secondsBetweenReports = 1;

void copyLatestRun(const std::string& from, const std::string& to) {
  const RunRecord run = Store(from).runs().back();
  joinRuns(to, {{from, run}}, run.facts);
}

}  // namespace

void serveSlurmJob(
    const std::string& folder, const Shard& shard, const StopFlag& stop,
    const std::function<void(const std::string& store, const std::function<void(const Progress&)>&)>& check) {
  const Exchange exchange(folder);
  const TemporaryFolder local;
  const std::string store = local.file("store.db");
  if (!Exchange::fetchCopy(exchange.seed(), store))
    throw InputError({folder}, "this node does not see the folder; the store must be on a shared file system");
  if (Exchange::fetchCopy(exchange.partialResult(shard.index), local.file("earlier.db")))
    copyLatestRun(local.file("earlier.db"), store);
  double nextReport = 0;
  try {
    check(store, [&](const Progress& progress) {
      if (secondsNow() < nextReport) return;
      nextReport = secondsNow() + secondsBetweenReports;
      Exchange::publish(exchange.progress(shard.index), fmt::format("{} {}", progress.finished, progress.cached));
    });
  } catch (const InputError& error) {
    // Trouble with the node's own disk may not recur on another node.
    if (!stop && std::string_view(error.what()).find(folderOf(local.path()) + "/cohort-") != 0)
      Exchange::publish(exchange.refusal(shard.index), error.what());
    throw;
  }
  copyLatestRun(store, local.file("result.db"));
  Exchange::publishCopy(stop ? exchange.partialResult(shard.index) : exchange.result(shard.index),
                        local.file("result.db"));
}

}  // namespace cohort
