#include <fmt/core.h>

#include <algorithm>

#include "app/cli/commands.hpp"
#include "app/cli/design.hpp"
#include "app/report/text.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {

int diffCommand(const Arguments& arguments) {
  Store store(existingStore(arguments));
  const std::vector<RunRecord> runs = store.runs();
  std::vector<int64_t> chosen = arguments.runs;
  for (const int64_t id : chosen)
    if (std::none_of(runs.begin(), runs.end(), [&](const RunRecord& run) { return run.id == id; }))
      throw InputError(fmt::format("there is no run {}; cohort store lists them", id));
  for (auto run = runs.rbegin(); run != runs.rend() && chosen.size() < 2; ++run)
    if (run->project == runs.back().project) chosen.insert(chosen.begin(), run->id);
  if (chosen.size() < 2) throw InputError("the store has fewer than two runs of this project");
  const RunOutcomes after = store.outcomesOf(chosen[1]);
  const std::vector<Change> changes = compareRuns(store.outcomesOf(chosen[0]), after);
  fmt::print("From run {} to run {}\n{}", chosen[0], chosen[1], changesText(changes, after));
  return !changes.empty() && changes[0].isRegression() ? statusFailure : statusAsExpected;
}

int storeCommand(const Arguments& arguments) {
  const std::string path = existingStore(arguments);
  Store store(path);
  if (arguments.runsKept) fmt::print("Removed {}.\n", counted(store.prune(arguments.runsKept), "run"));
  const std::vector<RunRecord> runs = store.runs();
  fmt::print("{}: {:.1f} MB, {}\n", path, static_cast<double>(store.bytes()) / 1e6, counted(runs.size(), "run"));
  for (const RunRecord& run : runs)
    fmt::print("{:>5}  {} UTC  {}, {}\n", run.id, run.started, run.project, counted(run.variants, "variant"));
  return statusAsExpected;
}

}  // namespace cohort
