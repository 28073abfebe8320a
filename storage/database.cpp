#include "storage/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>
#include <unistd.h>

#include <system_error>

#include "core/base/error.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr int millisecondsToWait = 60'000;

/// Escaping every byte keeps SQLite from reading any of the name as an option or as ":memory:".
std::string uriOf(const std::string& path) {
  std::string uri = "file:";
  for (const unsigned char byte : path.starts_with('/') ? path : "./" + path) uri += fmt::format("%{:02x}", byte);
  return uri;
}

/// To read such a file in WAL mode, SQLite would either fail or leave files beside it that nobody may write.
bool isAtRestAndReadOnly(const std::string& path) {
  return isFile(path) && !isFile(path + "-wal") && (access(path.c_str(), W_OK) || access(folderOf(path).c_str(), W_OK));
}

}  // namespace

Database::Database(std::string path) : path_(std::move(path)) {
  const bool frozen = isAtRestAndReadOnly(path_);
  const int mode = frozen ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
  if (sqlite3_open_v2((uriOf(path_) + (frozen ? "?immutable=1" : "")).c_str(), &connection_,
                      mode | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr)) {
    const bool mayNotCreate = !isFile(path_) && access(folderOf(path_).c_str(), W_OK);
    const std::string reason = mayNotCreate ? "its folder is read-only; name another with --store" : cause();
    sqlite3_close(connection_);
    throw InputError({path_}, "cannot open the store: " + reason);
  }
  sqlite3_busy_timeout(connection_, millisecondsToWait);
  // The file may be someone else's, and Cohort's own schema has no code in it.
  for (const int option : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW})
    sqlite3_db_config(connection_, option, 0, nullptr);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

std::string Database::cause() const {
  std::string message = sqlite3_errmsg(connection_);
  switch (sqlite3_errcode(connection_)) {
    case SQLITE_FULL: return "the disk is full";
    case SQLITE_READONLY: return "it is read-only; name another with --store";
    case SQLITE_BUSY: return "another process has kept it locked for a minute";
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB: return "it is damaged (" + message + "); move it away, and the next run starts a new one";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
      const int error = sqlite3_system_errno(connection_) ? sqlite3_system_errno(connection_) : errno;
      return message + ": " + std::generic_category().message(error);
    }
    case SQLITE_ERROR:
    case SQLITE_CONSTRAINT: return message + "; it may be damaged";
    default: return message;
  }
}

void Database::fail() const { throw InputError({path_}, "cannot use the store: " + cause()); }

void Database::script(const std::string& sql) {
  // Changing the journal mode does not wait for other processes, as everything else does.
  constexpr int pause = 10;
  for (int waited = 0; sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK;
       waited += pause) {
    if (sqlite3_errcode(connection_) != SQLITE_BUSY || !sql.starts_with("PRAGMA journal_mode") ||
        waited >= millisecondsToWait)
      fail();
    sqlite3_sleep(pause);
  }
}

void Database::rollBack() { sqlite3_exec(connection_, "ROLLBACK", nullptr, nullptr, nullptr); }

Database::Rows Database::query(const char* sql, std::initializer_list<Argument> arguments) {
  sqlite3_stmt*& statement = statements_[sql];
  if (!statement && sqlite3_prepare_v2(connection_, sql, -1, &statement, nullptr) != SQLITE_OK) fail();
  int index = 0;
  // A null pointer would bind NULL rather than an empty value.
  const auto start = [](std::string_view bytes) { return bytes.empty() ? "" : bytes.data(); };
  for (const Argument& argument : arguments) {
    int code = SQLITE_OK;
    if (const auto* number = std::get_if<int64_t>(&argument)) {
      code = sqlite3_bind_int64(statement, ++index, *number);
    } else if (const auto* text = std::get_if<std::string_view>(&argument)) {
      code = sqlite3_bind_text64(statement, ++index, start(*text), text->size(), SQLITE_STATIC, SQLITE_UTF8);
    } else {
      const std::string_view bytes = std::get<Blob>(argument).bytes;
      code = sqlite3_bind_blob64(statement, ++index, start(bytes), bytes.size(), SQLITE_STATIC);
    }
    if (code != SQLITE_OK) fail();
  }
  return {*this, statement};
}

int64_t Database::run(const char* sql, std::initializer_list<Argument> arguments) {
  Rows rows = query(sql, arguments);
  if (!rows.next()) return 0;
  const int64_t first = rows.integer(0);
  while (rows.next()) {
  }
  return first;
}

Database::Rows::~Rows() { sqlite3_reset(statement_); }

bool Database::Rows::next() {
  const int code = sqlite3_step(statement_);
  if (code != SQLITE_ROW && code != SQLITE_DONE) database_.fail();
  return code == SQLITE_ROW;
}

int64_t Database::Rows::integer(int column) const { return sqlite3_column_int64(statement_, column); }

std::string_view Database::Rows::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  return {data, static_cast<size_t>(sqlite3_column_bytes(statement_, column))};
}

}  // namespace cohort
