#pragma once
#include "app/runner/run.hpp"
#include "app/runner/suite.hpp"
#include "core/program/source_path.hpp"

namespace cohort {

struct GoalPreset {
  std::string_view name;
  std::string_view query;
};

/// The short names for the goals of C programs.
inline constexpr std::array<GoalPreset, 8> goalPresets{
    {{"branches", "COVER EDGES(@CONDITIONEDGE)"},
     {"decisions", "COVER EDGES(@DECISIONEDGE)"},
     {"blocks", "COVER EDGES(@BASICBLOCKENTRY)"},
     {"pairs", "COVER @BASICBLOCKENTRY -> @BASICBLOCKENTRY"},
     {"triples", "COVER @BASICBLOCKENTRY -> @BASICBLOCKENTRY -> @BASICBLOCKENTRY"},
     {"paths", "COVER PATHS(ID, 1)"},
     {"calls", "COVER EDGES(@CALLS)"},
     {"errors", "COVER EDGES(@CALL(reach_error) | @CALL(__VERIFIER_error) | @CALL(__assert_fail))"}}};

struct TestOptions {
  std::string query;  // for C: a short name, "paths=K", or FQL; empty for the default
  RunOptions run;
  double secondsPerVariant = 1e9;
};

struct TestsResult {
  std::vector<Outcome> outcomes;  // per variant, with a row per goal
  Suite suite;
  size_t unchecked = 0;
  size_t keptTests = 0;      // from the suite before
  size_t indeterminate = 0;  // unknown goals that only uninitialised or undefined values lead to
  SearchCounts counts;
};

/// Generates tests for the variants, and records the run with its suite. A run that is stopped keeps what it has.
/// `onProgress` is called on the calling thread.
TestsResult generateTests(const Project& project, const std::vector<Variant>& variants, Store& store,
                          const TestOptions& options, const StopFlag& stop,
                          const std::function<void(const Progress&)>& onProgress = {});

/// The run of a test of that run's suite, up to the goal, in today's sources. Throws InputError if none covers it.
std::vector<cfa::PathStep> pathOfGoal(const Project& project, const Variant& variant, Store& store, int64_t run,
                                      const std::string& goal);

}  // namespace cohort
