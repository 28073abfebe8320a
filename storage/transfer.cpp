#include "storage/transfer.hpp"

#include <filesystem>

namespace cohort {
namespace {

void copyOutcomes(Database& from, int64_t part, Database& to, int64_t run) {
  auto rows = from.query(
      "SELECT variant, cached, key, settled, outcomes.data, cones.data, source FROM run_variants "
      "JOIN outcomes ON id = run_variants.outcome LEFT JOIN cones ON cones.outcome = id WHERE run = ?",
      {part});
  while (rows.next()) {
    const Blob key{rows.bytes(2)};
    const Blob data{rows.bytes(4)};
    // A part that was seeded from the target brings back much that the target has.
    int64_t id = to.run("SELECT id FROM outcomes WHERE key = ? AND settled AND data = ?", {key, data});
    if (!id)
      id = to.run("INSERT INTO outcomes (key, settled, data) VALUES (?, ?, ?) RETURNING id",
                  {key, rows.integer(3), data});
    if (!rows.bytes(5).empty())
      to.run("INSERT OR IGNORE INTO cones VALUES (?, ?, ?)", {id, Blob{rows.bytes(5)}, rows.integer(6)});
    to.run("INSERT OR REPLACE INTO run_variants VALUES (?, ?, ?, ?)", {run, rows.bytes(0), id, rows.integer(1)});
  }
}

void copyBelongings(Database& from, const RunRecord& part, Database& to, int64_t run, const std::string& project) {
  for (auto rows = from.query("SELECT variant, data FROM run_variants JOIN hints USING (variant) "
                              "WHERE run_variants.run = ? AND project = ?",
                              {part.id, part.project});
       rows.next();)
    to.run("INSERT OR REPLACE INTO hints VALUES (?, ?, ?, ?)", {project, rows.bytes(0), run, Blob{rows.bytes(1)}});
  for (auto rows = from.query("SELECT key, data FROM modules"); rows.next();)
    to.run("INSERT OR IGNORE INTO modules VALUES (?, ?, ?)", {Blob{rows.bytes(0)}, run, Blob{rows.bytes(1)}});
  for (auto rows = from.query("SELECT path, digest FROM run_files WHERE run = ?", {part.id}); rows.next();)
    to.run("INSERT OR IGNORE INTO run_files VALUES (?, ?, ?)", {run, rows.bytes(0), rows.bytes(1)});
  for (auto rows = from.query("SELECT name, data FROM attachments WHERE run = ?", {part.id}); rows.next();)
    to.run("INSERT OR IGNORE INTO attachments VALUES (?, ?, ?)", {run, rows.bytes(0), Blob{rows.bytes(1)}});
}

}  // namespace

int64_t joinRuns(const std::string& target, const std::vector<StoredRun>& parts, const Facts& facts) {
  const Store created(target);
  Database to(target);
  int64_t run = 0;
  to.transaction([&] {
    const RunRecord& first = parts.at(0).run;
    run = to.run("INSERT INTO runs (project, started, kind) VALUES (?, ?, ?) RETURNING id",
                 {first.project, first.started, first.kind == RunKind::Tests ? "tests" : "check"});
    for (const auto& [name, value] : facts) to.run("INSERT INTO run_facts VALUES (?, ?, ?)", {run, name, Blob{value}});
    for (const StoredRun& part : parts) {
      Database from(part.store);
      copyOutcomes(from, part.run.id, to, run);
      copyBelongings(from, part.run, to, run, first.project);
    }
  });
  return run;
}

void copyStore(const std::string& from, const std::string& to) {
  Database(from).run("VACUUM INTO ?", {std::filesystem::absolute(to).string()});
}

}  // namespace cohort
