// Runs, verdicts, hints and lowered modules, in one SQLite file. Every record carries a checksum over its content and
// its key; one that fails it counts as absent. Safe to use from several threads and processes.
#pragma once
#include <functional>
#include <map>
#include <mutex>
#include <optional>

#include "core/circuit/hints.hpp"
#include "core/circuit/outcome.hpp"
#include "storage/database.hpp"

namespace cohort {

/// Short notes on a run, by name. docs/architecture.md lists them.
using Facts = std::map<std::string, std::string>;

/// What the rows of a run are: properties, or test goals.
enum class RunKind : uint8_t { Check, Tests };

struct RunRecord {
  int64_t id;
  std::string project;
  std::string started;  // UTC
  size_t variants;
  RunKind kind = RunKind::Check;
  Facts facts;

  [[nodiscard]] std::string fact(const std::string& name, const std::string& otherwise = {}) const {
    const auto found = facts.find(name);
    return found == facts.end() ? otherwise : found->second;
  }
};

/// One variant of a run.
struct RunEntry {
  std::string variant;
  Key key;
  Outcome outcome;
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
  int64_t beginRun(const std::string& project, RunKind kind = RunKind::Check);

  /// Puts are held back until the next `flush`, which commits them together.
  void putOutcome(const std::string& variant, const Key& key, const Outcome& outcome,
                  const std::vector<SettledCone>& cones);
  void putCached(const std::string& variant, int64_t outcome);
  void putHints(const std::string& project, const std::string& variant, const Hints& hints);
  void putModules(const std::vector<std::pair<Key, std::string>>& modules);
  void putFacts(const Facts& facts);
  void putFile(const std::string& path, const Key& content);
  /// Anything larger that belongs to the run, such as a test suite.
  void putAttachment(const std::string& name, const std::string& data);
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
  /// The same, for the variants that are `wanted`, which must not use the store.
  std::vector<RunEntry> entriesOf(int64_t run, const std::function<bool(std::string_view)>& wanted);
  /// The files that the run read, with their digests in hexadecimal.
  std::map<std::string, std::string> filesOf(int64_t run);
  std::optional<std::string> attachment(int64_t run, const std::string& name);
  /// Changes whenever another connection commits.
  int64_t revision();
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
