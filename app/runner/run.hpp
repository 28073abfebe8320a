#pragma once
#include <functional>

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
};

struct Progress {
  size_t finished = 0;
  size_t cached = 0;
  size_t total = 0;
};

struct RunResult {
  std::vector<Outcome> outcomes;  // per variant
  size_t unchecked = 0;           // variants that a stop kept from being looked at
  std::vector<FileRead> filesRead;
  SearchCounts counts;
};

/// Checks the variants and records the run. Results are committed as they come, so a run that is stopped keeps them.
/// `onProgress` is called on the calling thread, several times a second.
RunResult runChecks(const Project& project, const std::vector<Variant>& variants, Store& store, RunOptions options,
                    const StopFlag& stop, const std::function<void(const Progress&)>& onProgress = {});

}  // namespace cohort
