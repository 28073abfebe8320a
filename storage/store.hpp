// Runs, verdicts, hints and lowered modules, in one SQLite file. Every record carries a checksum over its content and
// its key; one that fails it counts as absent. Safe to use from several threads and processes.
#pragma once
#include <functional>
#include <mutex>
#include <optional>

#include "core/circuit/hints.hpp"
#include "core/circuit/outcome.hpp"
#include "storage/database.hpp"

namespace cohort {

struct RunRecord {
  int64_t id;
  std::string project;
  std::string started;  // UTC
  size_t variants;
};

struct StoredOutcome {
  int64_t id;
  Outcome outcome;
};

class Store {
 public:
  /// Creates the file and its folder if need be.
  explicit Store(const std::string& path);

  /// What is put in from now on belongs to this run.
  void beginRun(const std::string& project);

  /// Puts are held back until the next `flush`, which commits them together.
  void putOutcome(const std::string& variant, const Key& key, const Outcome& outcome,
                  const std::vector<SettledCone>& cones);
  void putCached(const std::string& variant, int64_t outcome);
  void putHints(const std::string& project, const std::string& variant, const Hints& hints);
  void putModules(const std::vector<std::pair<Key, std::string>>& modules);
  void flush();

  /// Never one with an unknown or an error in it.
  std::optional<StoredOutcome> settledOutcome(const Key& key);
  std::vector<SettledCone> settledCones();
  std::vector<std::string> variantsWithHints(const std::string& project);
  std::optional<Hints> hints(const std::string& project, const std::string& variant);
  std::optional<std::string> module(const Key& key);

  /// Oldest first.
  std::vector<RunRecord> runs();
  /// By variant. Pairs that the run took from an earlier one have the origin `cached`.
  std::vector<std::pair<std::string, Outcome>> outcomesOf(int64_t run);
  /// Forgets all but each project's latest runs, and what only those others used. Returns how many went.
  size_t prune(size_t runsKept);
  size_t bytes();

 private:
  void later(std::function<void()> write);

  std::mutex mutex_;
  Database database_;
  int64_t run_ = 0;
  std::vector<std::function<void()>> pending_;
};

}  // namespace cohort
