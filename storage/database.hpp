#pragma once
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace cohort {

struct Blob {
  std::string_view bytes;
};

/// A thin layer over one SQLite connection. Every failure is an InputError that names the file.
class Database {
 public:
  using Argument = std::variant<int64_t, std::string_view, Blob>;

  /// The rows of a query. What the arguments point to must outlive it, and columns last until the next row.
  class Rows {
   public:
    Rows(Database& database, sqlite3_stmt* statement) : database_(database), statement_(statement) {}
    ~Rows();
    Rows(const Rows&) = delete;
    Rows& operator=(const Rows&) = delete;

    bool next();
    [[nodiscard]] int64_t integer(int column) const;
    [[nodiscard]] std::string_view bytes(int column) const;

   private:
    Database& database_;
    sqlite3_stmt* statement_;
  };

  explicit Database(std::string path);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  /// `sql` is a literal: its address identifies the prepared statement.
  Rows query(const char* sql, std::initializer_list<Argument> arguments = {});
  /// The first column of the first row, or 0.
  int64_t run(const char* sql, std::initializer_list<Argument> arguments = {});
  void script(const std::string& sql);

  template <typename Work>
  void transaction(Work&& work) {
    script("BEGIN IMMEDIATE");
    try {
      work();
      script("COMMIT");
    } catch (...) {
      rollBack();
      throw;
    }
  }

 private:
  [[nodiscard]] std::string cause() const;
  [[noreturn]] void fail() const;
  void rollBack();

  std::string path_;
  sqlite3* connection_ = nullptr;
  std::unordered_map<const char*, sqlite3_stmt*> statements_;
};

}  // namespace cohort
