#include "storage/database.hpp"

#include <sqlite3.h>

#include "core/base/error.hpp"

namespace cohort {

Database::Database(std::string path) : path_(std::move(path)) {
  // "./" keeps SQLite from reading a name as a URI or as ":memory:".
  const std::string file = path_.starts_with('/') ? path_ : "./" + path_;
  if (const int code = sqlite3_open_v2(file.c_str(), &connection_,
                                       SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr)) {
    sqlite3_close(connection_);
    throw InputError({path_}, std::string("cannot open the store: ") + sqlite3_errstr(code));
  }
  sqlite3_busy_timeout(connection_, 60'000);
}

Database::~Database() {
  for (const auto& [sql, statement] : statements_) sqlite3_finalize(statement);
  sqlite3_close(connection_);
}

void Database::fail() const {
  throw InputError({path_}, std::string("cannot use the store: ") + sqlite3_errmsg(connection_));
}

void Database::script(const std::string& sql) {
  if (sqlite3_exec(connection_, sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) fail();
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
