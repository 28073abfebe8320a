#pragma once
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cohort {

/// Jobs under one name that nothing else has, through sbatch, squeue and scancel. Any that are left when it goes are
/// cancelled.
class JobArray {
 public:
  /// Throws InputError if Slurm's commands are not installed.
  JobArray(std::string script, std::vector<std::string> sbatchOptions);
  ~JobArray();
  JobArray(const JobArray&) = delete;
  JobArray& operator=(const JobArray&) = delete;

  /// Returns Slurm's number for the job. Throws InputError with Slurm's reason.
  std::string submit(const std::set<size_t>& indices);
  /// Those that are waiting, running or ending. Nothing if Slurm does not answer.
  [[nodiscard]] std::optional<std::set<size_t>> alive() const;
  /// Returns once the jobs are gone, or have had more than Slurm's usual time to go.
  void cancel();
  /// For jobs that are known to be ending by themselves.
  void release() { submitted_ = false; }

 private:
  std::string script_;
  std::vector<std::string> sbatchOptions_;
  std::string name_;
  bool submitted_ = false;
};

}  // namespace cohort
