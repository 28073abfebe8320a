#include "storage/store.hpp"

#include <utility>

#include "core/base/bytes.hpp"
#include "core/base/files.hpp"
#include "storage/migrations.hpp"

namespace cohort {
namespace {

std::string bytesOf(const Key& key) { return ByteWriter().key(key).bytes(); }

std::string sealed(std::string_view content, std::string_view key) {
  return ByteWriter().word(mix(hash64(content), hash64(key))).bytes() + std::string(content);
}

template <typename Decode>
auto unsealed(std::string_view record, std::string_view key, Decode decode) -> std::optional<decltype(decode(record))> {
  try {
    const uint64_t checksum = ByteReader(record).word();
    record.remove_prefix(sizeof checksum);
    if (checksum == mix(hash64(record), hash64(key))) return decode(record);
  } catch (const MalformedBytes&) {
    return std::nullopt;
  }
  return std::nullopt;
}

const std::string& withFolder(const std::string& path) {
  makeFolders(folderOf(path));
  return path;
}

}  // namespace

Store::Store(const std::string& path) : database_(withFolder(path)) { migrate(database_, path); }

int64_t Store::beginRun(const std::string& project, RunKind kind) {
  const std::scoped_lock lock(mutex_);
  return run_ = database_.run("INSERT INTO runs (project, started, kind) VALUES (?, datetime('now'), ?) RETURNING id",
                              {project, kind == RunKind::Tests ? "tests" : "check"});
}

void Store::later(std::function<void()> write) {
  const std::scoped_lock lock(mutex_);
  pending_.push_back(std::move(write));
}

void Store::flush() {
  const std::scoped_lock lock(mutex_);
  if (pending_.empty()) return;
  database_.transaction([&] {
    for (const auto& write : std::exchange(pending_, {})) write();
  });
}

void Store::putOutcome(const std::string& variant, const Key& key, const Outcome& outcome,
                       const std::vector<SettledCone>& cones) {
  later([this, variant, key = bytesOf(key), settled = outcome.isSettled(), data = encodeOutcome(outcome),
         source = static_cast<int64_t>(cones.empty() ? 0 : cones[0].source), cones = encodeCones(cones)] {
    const int64_t id = database_.run("INSERT INTO outcomes (key, settled, data) VALUES (?, ?, ?) RETURNING id",
                                     {Blob{key}, int64_t{settled}, Blob{sealed(data, key)}});
    if (!cones.empty()) database_.run("INSERT INTO cones VALUES (?, ?, ?)", {id, Blob{sealed(cones, {})}, source});
    database_.run("INSERT OR REPLACE INTO run_variants VALUES (?, ?, ?, 0)", {run_, variant, id});
  });
}

void Store::putCached(const std::string& variant, int64_t outcome) {
  later([this, variant, outcome] {
    database_.run("INSERT OR REPLACE INTO run_variants VALUES (?, ?, ?, 1)", {run_, variant, outcome});
  });
}

void Store::putHints(const std::string& project, const std::string& variant, const Hints& hints) {
  later([this, project, variant, data = sealed(encodeHints(hints), {})] {
    database_.run("INSERT OR REPLACE INTO hints VALUES (?, ?, ?, ?)", {project, variant, run_, Blob{data}});
  });
}

void Store::putModules(const std::vector<std::pair<Key, std::string>>& modules) {
  later([this, modules] {
    for (const auto& [key, data] : modules) {
      const std::string name = bytesOf(key);
      database_.run("INSERT OR REPLACE INTO modules VALUES (?, ?, ?)", {Blob{name}, run_, Blob{sealed(data, name)}});
    }
  });
}

void Store::putFacts(const Facts& facts) {
  later([this, facts] {
    for (const auto& [name, value] : facts)
      database_.run("INSERT OR REPLACE INTO run_facts VALUES (?, ?, ?)", {run_, name, Blob{value}});
  });
}

void Store::putFile(const std::string& path, const Key& content) {
  later([this, path, digest = content.hex()] {
    database_.run("INSERT OR REPLACE INTO run_files VALUES (?, ?, ?)", {run_, path, digest});
  });
}

void Store::putAttachment(const std::string& name, const std::string& data) {
  later([this, name, data = sealed(data, name)] {
    database_.run("INSERT OR REPLACE INTO attachments VALUES (?, ?, ?)", {run_, name, Blob{data}});
  });
}

std::optional<StoredOutcome> Store::settledOutcome(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const std::string name = bytesOf(key);
  auto rows = database_.query("SELECT id, data FROM outcomes WHERE key = ? AND settled ORDER BY id DESC", {Blob{name}});
  while (rows.next())
    if (auto outcome = unsealed(rows.bytes(1), name, decodeOutcome); outcome && outcome->isSettled())
      return StoredOutcome{rows.integer(0), std::move(*outcome)};
  return std::nullopt;
}

std::vector<SettledCone> Store::settledCones() {
  const std::scoped_lock lock(mutex_);
  std::vector<SettledCone> all;
  // The latest are the likeliest to recur, and a bound keeps start-up and memory flat over hundreds of runs.
  constexpr size_t maxCones = 1'000'000;
  for (auto rows = database_.query("SELECT data, source FROM cones ORDER BY outcome DESC");
       all.size() < maxCones && rows.next();)
    if (const auto cones = unsealed(rows.bytes(0), {}, decodeCones))
      for (const SettledCone& cone : *cones)
        all.push_back({cone.key, cone.verdict, cone.depth, static_cast<VariantTag>(rows.integer(1))});
  return all;
}

std::vector<std::string> Store::variantsWithHints(const std::string& project) {
  const std::scoped_lock lock(mutex_);
  std::vector<std::string> variants;
  for (auto rows = database_.query("SELECT variant FROM hints WHERE project = ?", {project}); rows.next();)
    variants.emplace_back(rows.bytes(0));
  return variants;
}

std::optional<Hints> Store::hints(const std::string& project, const std::string& variant) {
  const std::scoped_lock lock(mutex_);
  auto rows = database_.query("SELECT data FROM hints WHERE project = ? AND variant = ?", {project, variant});
  return rows.next() ? unsealed(rows.bytes(0), {}, decodeHints) : std::nullopt;
}

std::optional<std::string> Store::module(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const std::string name = bytesOf(key);
  auto rows = database_.query("SELECT data FROM modules WHERE key = ?", {Blob{name}});
  return rows.next() ? unsealed(rows.bytes(0), name, [](std::string_view bytes) { return std::string(bytes); })
                     : std::nullopt;
}

std::vector<RunRecord> Store::runs() {
  const std::scoped_lock lock(mutex_);
  std::vector<RunRecord> runs;
  auto rows = database_.query(
      "SELECT id, project, started, (SELECT count(*) FROM run_variants WHERE run = id), kind FROM runs ORDER BY id");
  while (rows.next()) {
    runs.push_back({rows.integer(0), std::string(rows.bytes(1)), std::string(rows.bytes(2)),
                    static_cast<size_t>(rows.integer(3)), rows.bytes(4) == "tests" ? RunKind::Tests : RunKind::Check});
    for (auto facts = database_.query("SELECT name, value FROM run_facts WHERE run = ?", {runs.back().id});
         facts.next();)
      runs.back().facts.emplace(facts.bytes(0), facts.bytes(1));
  }
  return runs;
}

std::vector<RunEntry> Store::entriesOf(int64_t run, const std::function<bool(std::string_view)>& wanted) {
  const std::scoped_lock lock(mutex_);
  std::vector<RunEntry> entries;
  for (auto rows = database_.query("SELECT variant, cached, outcome FROM run_variants WHERE run = ?", {run});
       rows.next();) {
    if (!wanted(rows.bytes(0))) continue;
    RunEntry& entry =
        entries.emplace_back(RunEntry{std::string(rows.bytes(0)), {}, {{}, "the stored record is damaged"}});
    auto record = database_.query("SELECT key, data FROM outcomes WHERE id = ?", {rows.integer(2)});
    auto outcome = record.next() ? unsealed(record.bytes(1), record.bytes(0), decodeOutcome) : std::nullopt;
    if (!outcome) continue;
    entry.key = ByteReader(record.bytes(0)).key();
    entry.outcome = std::move(*outcome);
    if (!rows.integer(1)) continue;
    for (PairResult& result : entry.outcome.results) {
      result.origin = Origin::Cached;
      result.seconds = 0;
    }
  }
  return entries;
}

std::vector<std::pair<std::string, Outcome>> Store::outcomesOf(int64_t run) {
  std::vector<std::pair<std::string, Outcome>> outcomes;
  for (RunEntry& entry : entriesOf(run, [](std::string_view) { return true; }))
    outcomes.emplace_back(std::move(entry.variant), std::move(entry.outcome));
  return outcomes;
}

std::map<std::string, std::string> Store::filesOf(int64_t run) {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> files;
  for (auto rows = database_.query("SELECT path, digest FROM run_files WHERE run = ?", {run}); rows.next();)
    files.emplace(rows.bytes(0), rows.bytes(1));
  return files;
}

std::optional<std::string> Store::attachment(int64_t run, const std::string& name) {
  const std::scoped_lock lock(mutex_);
  auto rows = database_.query("SELECT data FROM attachments WHERE run = ? AND name = ?", {run, name});
  return rows.next() ? unsealed(rows.bytes(0), name, [](std::string_view bytes) { return std::string(bytes); })
                     : std::nullopt;
}

int64_t Store::revision() {
  const std::scoped_lock lock(mutex_);
  return database_.run("PRAGMA data_version");
}

size_t Store::prune(size_t runsKept) {
  const std::scoped_lock lock(mutex_);
  size_t removed = 0;
  database_.transaction([&] {
    database_.run(
        "DELETE FROM runs AS old WHERE (SELECT count(*) FROM runs WHERE project = old.project AND kind = old.kind AND "
        "id > old.id) >= ?",
        {static_cast<int64_t>(runsKept)});
    removed = database_.run("SELECT changes()");
    database_.script(R"(
      DELETE FROM run_variants WHERE run NOT IN (SELECT id FROM runs);
      DELETE FROM run_facts WHERE run NOT IN (SELECT id FROM runs);
      DELETE FROM run_files WHERE run NOT IN (SELECT id FROM runs);
      DELETE FROM attachments WHERE run NOT IN (SELECT id FROM runs);
      DELETE FROM outcomes WHERE id NOT IN (SELECT outcome FROM run_variants);
      DELETE FROM cones WHERE outcome NOT IN (SELECT id FROM outcomes);
      DELETE FROM hints WHERE (project, variant) NOT IN (SELECT project, variant FROM runs JOIN run_variants ON id = run_variants.run);
      DELETE FROM modules WHERE run NOT IN (SELECT id FROM runs);)");
  });
  database_.script("VACUUM");
  return removed;
}

size_t Store::bytes() {
  const std::scoped_lock lock(mutex_);
  return database_.run("PRAGMA page_count") * database_.run("PRAGMA page_size");
}

}  // namespace cohort
