// The folder through which a submitting Cohort and its jobs talk. It is on a network file system, where SQLite's locks
// cannot be trusted, so stores only ever pass through it as whole files: each side works on a local copy.
#pragma once
#include <optional>
#include <string>

namespace cohort {

class Exchange {
 public:
  explicit Exchange(std::string folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::string script() const { return folder_ + "/job.sh"; }
  [[nodiscard]] std::string seed() const { return folder_ + "/seed.db"; }
  [[nodiscard]] std::string result(size_t shard) const { return file(shard, ".db"); }
  /// What a job had found when it was told to stop.
  [[nodiscard]] std::string partialResult(size_t shard) const { return file(shard, ".partial.db"); }
  /// Variants finished, and how many of those were cached.
  [[nodiscard]] std::string progress(size_t shard) const { return file(shard, ".progress"); }
  /// Why a job cannot succeed, however often it is tried.
  [[nodiscard]] std::string refusal(size_t shard) const { return file(shard, ".error"); }
  [[nodiscard]] std::string log(size_t shard) const { return file(shard, ".log"); }
  /// The same, as a pattern for sbatch.
  [[nodiscard]] std::string logPattern() const;

  /// The file appears whole or not at all.
  static void publish(const std::string& path, std::string_view content);
  static void publishCopy(const std::string& path, const std::string& local);
  /// Returns false if there is no such file.
  static bool fetchCopy(const std::string& path, const std::string& local);
  /// Empty if there is no such file, or it is just being replaced.
  static std::string peek(const std::string& path);

 private:
  [[nodiscard]] std::string file(size_t shard, const char* ending) const {
    return folder_ + "/" + std::to_string(shard) + ending;
  }
  std::string folder_;
};

}  // namespace cohort
