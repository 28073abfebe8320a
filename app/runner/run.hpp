#pragma once
#include <functional>
#include <map>

#include "app/runner/models.hpp"
#include "core/circuit/outcome.hpp"
#include "core/space/variants.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort {

class Store;

struct RunOptions {
  SolveOptions solving;
  unsigned jobs = 1;
  std::string properties = "*";  // a glob
  bool reuse = true;
  /// Takes no stored verdict on trust: each is derived from hints and certified again.
  bool recheck = false;
  std::map<std::string, std::string> facts;  // stored with the run
};

struct Progress {
  size_t finished = 0;
  size_t cached = 0;
  size_t total = 0;
  std::array<size_t, originNames.size()> origins{};  // of the pairs settled so far

  /// Judged by the variants that were not cached; nothing until there is one.
  [[nodiscard]] std::optional<double> secondsLeft(double elapsed) const {
    if (finished == cached) return std::nullopt;
    return elapsed / static_cast<double>(finished - cached) * static_cast<double>(total - finished);
  }
};

struct RunResult {
  std::vector<Outcome> outcomes;  // per variant
  size_t unchecked = 0;           // variants that a stop kept from being looked at
  std::vector<FileRead> filesRead;
  SearchCounts counts;
};

/// What an outcome is stored under. `properties` is the glob that its run was limited to.
Key outcomeKey(const Models& models, const Variant& variant, const std::string& properties);

/// Checks the variants and records the run. Results are committed as they come, so a run that is stopped keeps them.
/// `onProgress` is called on the calling thread, several times a second.
RunResult runChecks(const Project& project, const std::vector<Variant>& variants, Store& store, RunOptions options,
                    const StopFlag& stop, const std::function<void(const Progress&)>& onProgress = {});

}  // namespace cohort
