#include <fmt/core.h>

#include <filesystem>
#include <thread>

#include "app/cli/commands.hpp"
#include "app/cli/progress.hpp"
#include "app/report/json.hpp"
#include "app/report/text.hpp"
#include "core/base/files.hpp"
#include "core/base/resources.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

using FileTime = std::filesystem::file_time_type;

int exitStatus(const Tally& tally, size_t unchecked) {
  if (!tally.errors.empty()) return statusBadInput;
  if (tally.total.firstSurprise || !tally.withoutRuns.empty()) return statusFailure;
  return unchecked || tally.total.count(Verdict::Unknown) ? statusUnknown : statusAsExpected;
}

void suggestTrace(const Arguments& arguments, const Workspace& workspace, const Tally& tally) {
  for (const PropertyTally& property : tally.properties) {
    if (!property.firstSurprise) continue;
    const std::string variant = describe(workspace.project, workspace.variants[*property.firstSurprise]);
    return fmt::print("To see a failure: cohort trace {}{}{}\n", shellWord(property.name), arguments.sameDesign(),
                      variant.empty() ? "" : " --variant " + shellWord(variant));
  }
}

int checkOnce(const Arguments& arguments, const StopFlag& stop, std::vector<std::string>& filesRead) {
  Workspace workspace(arguments);
  const auto& [project, variants, store] = workspace;
  filesRead.insert(filesRead.end(), project.sources.begin(), project.sources.end());
  const RunResult run = [&] {
    ProgressDisplay display;
    return runWhereAsked(arguments, workspace, arguments.runOptions(), stop,
                         [&](const Progress& p) { display.show(p); });
  }();
  for (const FileRead& file : run.filesRead) filesRead.push_back(file.path);
  const Tally tally(project, variants, run.outcomes);
  if (!arguments.json.empty()) writeFile(arguments.json, resultsAsJson(project, variants, run.outcomes));
  fmt::print("{}", summaryText(project, variants, run.outcomes, tally));
  suggestTrace(arguments, workspace, tally);
  if (arguments.statistics)
    fmt::print("Search: {} queries, {} cores, {} literals in them\n", run.counts.queries, run.counts.cores,
               run.counts.coreLiterals);
  if (arguments.statistics && run.counts.graphNodes)
    fmt::print("Graphs: {} nodes, {} refinements\n", run.counts.graphNodes, run.counts.refinements);
  if (run.unchecked)
    fmt::print("Stopped with {} unchecked. The next run goes on from here.\n", counted(run.unchecked, "variant"));
  std::fflush(stdout);
  fmt::print(stderr, "{}", errorsText(project, variants, tally));
  if (tally.total.count(Verdict::Unknown) && timesMemoryWasExceeded())
    fmt::print(stderr, "Engines gave up at the memory limit of {} MB (--memory).\n",
               arguments.run.solving.memoryMegabytes);
  if (tally.pairs() == 0 && tally.errors.empty() && !run.unchecked && arguments.cluster.shard.empty())
    throw InputError(arguments.run.properties == "*" ? "the design has no assertions or covers"
                                                     : "no property matches '" + arguments.run.properties + "'");
  if (!arguments.witness.empty() && tally.errors.empty()) {
    if (tally.pairs() != 1)
      throw InputError("--witness needs exactly one property of one variant; choose with --property and --where");
    if (!tally.total.count(Verdict::Unknown)) writeWitness(arguments, workspace, tally.properties[0].name, stop);
  }
  return exitStatus(tally, run.unchecked);
}

bool savedSince(const std::vector<std::string>& files, FileTime since) {
  return std::any_of(files.begin(), files.end(), [&](const std::string& file) {
    std::error_code missing;
    const FileTime saved = std::filesystem::last_write_time(file, missing);
    return !missing && saved > since && saved <= FileTime::clock::now();
  });
}

}  // namespace

int checkCommand(const Arguments& arguments, const StopFlag& stop) {
  std::vector<std::string> files;
  if (!arguments.watch) return checkOnce(arguments, stop, files);
  int status = statusAsExpected;
  while (!stop) {
    const FileTime started = FileTime::clock::now();
    try {
      status = checkOnce(arguments, stop, files);
    } catch (const InputError& error) {
      fmt::print(stderr, "error: {}\n", error.what());
      status = statusBadInput;
    }
    files.push_back(arguments.projectFile());
    if (!stop) fmt::print(stderr, "\nWatching for changes. Ctrl-C stops.\n");
    do std::this_thread::sleep_for(std::chrono::milliseconds(200));
    while (!stop && !savedSince(files, started));
  }
  return status;
}

}  // namespace cohort
