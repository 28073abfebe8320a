#include "storage/migrations.hpp"

#include <fmt/core.h>

#include <array>

#include "core/base/error.hpp"

namespace cohort {
namespace {

constexpr int64_t applicationId = 0x436f686f;  // "Coho"

// Entry i takes a store from format i to format i + 1. Released entries never change.
constexpr std::array migrations{R"(
  CREATE TABLE runs (id INTEGER PRIMARY KEY AUTOINCREMENT, project TEXT NOT NULL, started TEXT NOT NULL);
  CREATE TABLE outcomes (id INTEGER PRIMARY KEY AUTOINCREMENT, key BLOB NOT NULL, settled INTEGER NOT NULL, data BLOB NOT NULL);
  CREATE INDEX outcomes_by_key ON outcomes (key) WHERE settled;
  CREATE TABLE run_variants (run INTEGER NOT NULL, variant TEXT NOT NULL, outcome INTEGER NOT NULL, cached INTEGER NOT NULL,
                             PRIMARY KEY (run, variant)) WITHOUT ROWID;
  CREATE TABLE cones (outcome INTEGER PRIMARY KEY, data BLOB NOT NULL);
  CREATE TABLE hints (project TEXT NOT NULL, variant TEXT NOT NULL, run INTEGER NOT NULL, data BLOB NOT NULL,
                      PRIMARY KEY (project, variant));
  CREATE TABLE modules (key BLOB PRIMARY KEY, run INTEGER NOT NULL, data BLOB NOT NULL);
)",
                                R"(
  ALTER TABLE runs ADD COLUMN kind TEXT NOT NULL DEFAULT 'check';
  ALTER TABLE cones ADD COLUMN source INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE run_facts (run INTEGER NOT NULL, name TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (run, name)) WITHOUT ROWID;
  CREATE TABLE run_files (run INTEGER NOT NULL, path TEXT NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (run, path)) WITHOUT ROWID;
  CREATE TABLE attachments (run INTEGER NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (run, name));
)"};

}  // namespace

void migrate(Database& database, const std::string& path) {
  const auto format = [&] {
    const int64_t found = database.run("PRAGMA user_version");
    if (database.run("SELECT count(*) > 0 AND (SELECT * FROM pragma_application_id) != ? FROM sqlite_master",
                     {applicationId}))
      throw InputError({path}, "this database is not a Cohort store");
    if (found > std::ssize(migrations))
      throw InputError({path}, fmt::format("the store has format {}, from a newer Cohort; this one reads up to {}",
                                           found, migrations.size()));
    return found;
  };
  database.script("PRAGMA synchronous = NORMAL");
  if (format() == std::ssize(migrations)) return;
  database.script("PRAGMA journal_mode = WAL");
  database.transaction([&] {
    // Another process may have got here first.
    for (int64_t next = format(); next < std::ssize(migrations); ++next) database.script(migrations.at(next));
    database.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", applicationId, migrations.size()));
  });
}

}  // namespace cohort
