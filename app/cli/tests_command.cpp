#include "app/cli/tests_command.hpp"

#include <fmt/core.h>

#include <unordered_set>

#include "app/cli/commands.hpp"
#include "app/cli/design.hpp"
#include "app/cli/progress.hpp"
#include "app/report/json.hpp"
#include "app/report/text.hpp"
#include "app/runner/test_generation.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr size_t goalsListed = 8;

/// COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) )
std::string readPropertyFile(const std::string& path, std::string& entry) {
  const std::string text(trim(readText(path)));
  const size_t init = text.find("init(");
  const size_t query = text.find("FQL(");
  const size_t end = text.rfind(')', text.size() - 2);
  if (!text.starts_with("COVER") || query == std::string::npos || init > query || !text.ends_with(')') ||
      end == std::string::npos || end < query)
    throw InputError({path, 1},
                     "expected a Test-Comp property, as in COVER( init(main()), FQL(COVER EDGES(@DECISIONEDGE)) )");
  entry = trim(text.substr(init + 5, text.find('(', init + 5) - init - 5));
  return text.substr(query + 4, end - query - 4);
}

struct GoalCounts {
  std::array<size_t, verdictNames.size()> verdicts{};
  std::array<size_t, originNames.size()> origins{};
  size_t total = 0;

  explicit GoalCounts(const std::vector<Outcome>& outcomes) {
    for (const Outcome& outcome : outcomes) {
      total += outcome.results.size();
      for (const PairResult& result : outcome.results) {
        ++verdicts[static_cast<size_t>(result.verdict)];
        origins[static_cast<size_t>(result.origin)] += isSettled(result.verdict);
      }
    }
  }
  size_t operator[](Verdict verdict) const { return verdicts[static_cast<size_t>(verdict)]; }
};

/// The goals that have this verdict somewhere and are covered nowhere.
void listUncovered(const Project& project, const std::vector<Outcome>& outcomes, Verdict verdict, const char* heading) {
  std::unordered_set<std::string_view> skipped;
  for (const Outcome& outcome : outcomes)
    for (const PairResult& result : outcome.results)
      if (result.verdict == Verdict::Covered && outcomes.size() > 1) skipped.insert(result.property);
  size_t count = 0;
  for (const Outcome& outcome : outcomes) {
    for (const PairResult& result : outcome.results) {
      if (result.verdict != verdict || (outcomes.size() > 1 && !skipped.insert(result.property).second)) continue;
      if (count++ == 0) fmt::print("{}{}:\n", heading, outcomes.size() > 1 ? ", and covered in no variant" : "");
      const std::string position = count <= goalsListed ? outcome.positionOf(result.site, project.folder).text() : "";
      if (count <= goalsListed) fmt::print("  {}{}{}\n", position, position.empty() ? "" : "  ", result.property);
    }
  }
  if (count > goalsListed) fmt::print("  and {} more\n", withCommas(count - goalsListed));
}

}  // namespace

int testsCommand(const Arguments& given, const TestsArguments& tests, const StopFlag& stop) {
  if (tests.endless || !tests.ltl.empty()) return pathsCommand(given, tests, stop);
  Arguments arguments = given;
  TestOptions options{tests.goals, arguments.runOptions(), tests.secondsPerVariant};
  if (tests.goals.ends_with(".prp")) options.query = readPropertyFile(tests.goals, arguments.entry);
  options.run.solving.exchange = static_cast<cfa::Exchange>(
      std::find(cfa::exchangeNames.begin(), cfa::exchangeNames.end(), tests.exchange) - cfa::exchangeNames.begin());
  noteDesign(arguments, options.run);
  Workspace workspace(arguments);
  const TestsResult result = [&] {
    ProgressDisplay display;
    return generateTests(workspace.project, workspace.variants, workspace.store, options, stop,
                         [&](const Progress& p) { display.show(p); });
  }();
  const auto& [project, variants, store] = workspace;
  if (!arguments.json.empty()) writeFile(arguments.json, resultsAsJson(project, variants, result.outcomes));
  const auto failed = [](const Outcome& outcome) { return !outcome.error.empty(); };
  const bool anyFailed = std::any_of(result.outcomes.begin(), result.outcomes.end(), failed);
  if (anyFailed) fmt::print(stderr, "{}", errorsText(project, variants, Tally(project, variants, result.outcomes)));
  const GoalCounts counts(result.outcomes);
  if (!counts.total) {
    if (!anyFailed && !result.unchecked)
      throw InputError("nothing in the design matches the goals " + result.suite.query);
    return anyFailed ? statusBadInput : statusUnknown;
  }
  writeSuite(result.suite, tests.out);

  listUncovered(project, result.outcomes, Verdict::Unreachable, "Unreachable");
  listUncovered(project, result.outcomes, Verdict::Unknown, "Unknown");
  if (result.indeterminate)
    fmt::print("No test can decide {}: every run there depends on uninitialised memory or undefined behaviour.\n",
               counted(result.indeterminate, "goal"));
  fmt::print("{}{}: {} covered, {} unreachable, {} unknown\n{}", counted(counts.total, "goal"),
             variants.size() > 1 ? " in " + counted(variants.size(), "variant") : "",
             withCommas(counts[Verdict::Covered]), withCommas(counts[Verdict::Unreachable]),
             withCommas(counts[Verdict::Unknown]), originsText(counts.origins));
  fmt::print("Wrote {}{} to {}\n", counted(result.suite.tests.size(), "test"),
             result.keptTests ? ", " + withCommas(result.keptTests) + " of them kept from the last suite," : "",
             tests.out);
  if (arguments.statistics)
    fmt::print("Graphs: {} nodes, {} refinements\n", result.counts.graphNodes, result.counts.refinements);
  if (result.unchecked) fmt::print("Stopped with {} to go.\n", counted(result.unchecked, "variant"));
  return anyFailed ? statusBadInput : counts[Verdict::Unknown] || result.unchecked ? statusUnknown : statusAsExpected;
}

}  // namespace cohort
