#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cluster/slurm.hpp"
#include "core/base/files.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

std::string planFor(const Arguments& arguments, const Workspace& workspace) {
  // Paths may differ between machines; what the files hold is compared instead.
  Arguments portable = arguments;
  portable.inputs = portable.includeFolders = {};
  portable.store = {};
  const std::string file = arguments.projectFile();
  return planOf(workspace.project, workspace.variants,
                join({portable.sameDesign(), arguments.run.properties, file.empty() ? "" : readText(file)}, "\n"));
}

}  // namespace

RunResult runWhereAsked(const Arguments& arguments, Workspace& workspace, const RunOptions& options,
                        const StopFlag& stop, const std::function<void(const Progress&)>& onProgress) {
  auto& [project, variants, store] = workspace;
  const ClusterArguments& cluster = arguments.cluster;
  if (!cluster.shard.empty()) {
    if (cluster.slurm && cluster.job.empty()) throw InputError("--slurm makes the shards itself; leave out --shard");
    return runShard(project, variants, Shard::parse(cluster.shard), planFor(arguments, workspace), store, options, stop,
                    onProgress);
  }
  if (!cluster.slurm) return runChecks(project, variants, store, options, stop, onProgress);

  // What no node could get past is better said now than after a wait in the queue.
  openModels(project, variants, nullptr, options.solving.techniques);
  SlurmRequest request{cluster.slurm, planFor(arguments, workspace), arguments.storePath(), arguments.commandLine};
  request.command[0] = executableFolder() + "/cohort";
  if (cluster.jobsGiven) request.sbatchOptions.push_back(fmt::format("--cpus-per-task={}", options.jobs));
  request.sbatchOptions.insert(request.sbatchOptions.end(), cluster.sbatch.begin(), cluster.sbatch.end());
  return runOnSlurm(project, variants, request, stop, onProgress,
                    [](const std::string& notice) { fmt::print(stderr, "{}\n", notice); });
}

int slurmJobCommand(Arguments arguments, const StopFlag& stop) {
  if (const char* granted = std::getenv("SLURM_CPUS_ON_NODE"); granted && !arguments.cluster.jobsGiven)
    arguments.run.jobs = std::max<int64_t>(1, leadingNumber(granted));
  serveSlurmJob(arguments.cluster.job, Shard::parse(arguments.cluster.shard), stop,
                [&](const std::string& store, const auto& onProgress) {
                  const RunOptions options = arguments.runOptions();
                  arguments.store = store;
                  Workspace workspace(arguments);
                  runWhereAsked(arguments, workspace, options, stop, onProgress);
                });
  return statusAsExpected;
}

int mergeCommand(const Arguments& arguments) {
  const std::string target = arguments.store.empty() ? ".cohort/store.db" : arguments.store;
  const Merged merged = mergeStores(arguments.inputs, target, arguments.cluster.partial);
  if (!merged.shards) {
    fmt::print("Copied {} into {}.\n", counted(merged.runs.size(), "run"), target);
    return statusAsExpected;
  }
  const auto outcomes = Store(target).outcomesOf(merged.runs[0]);
  std::array<size_t, verdictNames.size()> counts{};
  for (const auto& [variant, outcome] : outcomes) {
    for (const PairResult& result : outcome.results) ++counts[static_cast<size_t>(result.verdict)];
    counts[static_cast<size_t>(Verdict::Error)] += outcome.results.empty() && !outcome.error.empty();
  }
  std::vector<std::string> parts{counted(outcomes.size(), "variant")};
  for (size_t i = 0; i < counts.size(); ++i)
    if (counts[i]) parts.push_back(withCommas(counts[i]) + " " + std::string(verdictNames[i]));
  if (parts.size() == 1 && !arguments.cluster.partial) throw InputError("no shard has a property to check");
  fmt::print("Merged {} as run {} of {}: {}.\n", counted(merged.shards, "shard"), merged.runs[0], target,
             join(parts, ", "));
  return statusAsExpected;
}

}  // namespace cohort
