#include "app/cluster/job_array.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <random>
#include <thread>
#include <utility>

#include "core/base/process.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr double secondsForAnAnswer = 120;
constexpr double secondsToEnd = 45;  // Slurm's KillWait is 30 by default

ProcessResult ask(const std::vector<std::string>& command) {
  try {
    return runProcess(command, ".", Budget().slice(secondsForAnAnswer));
  } catch (const Interrupted&) {
    return {1, command[0] + " did not answer"};
  }
}

std::string ownJobs() { return "--user=" + std::to_string(getuid()); }

/// "1-4,7".
std::string rangesOf(const std::set<size_t>& indices) {
  std::string text;
  for (const size_t index : indices) {
    if (!indices.contains(index - 1)) {
      text += (text.empty() ? "" : ",") + std::to_string(index);
    } else if (!indices.contains(index + 1)) {
      text += "-" + std::to_string(index);
    }
  }
  return text;
}

}  // namespace

JobArray::JobArray(std::string script, std::vector<std::string> sbatchOptions)
    : script_(std::move(script)), sbatchOptions_(std::move(sbatchOptions)) {
  for (const char* program : {"sbatch", "squeue", "scancel"})
    if (!findProgram(program)) throw InputError(fmt::format("--slurm needs {}, which is not on the PATH", program));
  std::random_device random;
  name_ = fmt::format("cohort-{:08x}{:04x}", random(), random() & 0xffff);
}

JobArray::~JobArray() {
  try {
    cancel();
  } catch (const std::exception&) {
    // The error that is already on its way says more, and the jobs end by themselves.
  }
}

std::string JobArray::submit(const std::set<size_t>& indices) {
  std::vector<std::string> command{"sbatch"};
  command.insert(command.end(), sbatchOptions_.begin(), sbatchOptions_.end());
  command.insert(command.end(), {"--parsable", "--job-name=" + name_, "--array=" + rangesOf(indices), script_});
  submitted_ = true;
  const ProcessResult result = ask(command);
  const std::string_view answer = trim(result.output);
  if (result.status != 0) throw InputError("Slurm refused the jobs: " + std::string(answer));
  return std::to_string(leadingNumber(split(answer, '\n').back()));
}

std::optional<std::set<size_t>> JobArray::alive() const {
  const ProcessResult result =
      ask({"squeue", "--all", "--array", "--noheader", "--format=%K", ownJobs(), "--name=" + name_});
  if (result.status != 0) return std::nullopt;
  std::set<size_t> indices;
  for (const std::string_view line : split(result.output, '\n'))
    if (const auto index = parseInteger(trim(line))) indices.insert(*index);
  return indices;
}

void JobArray::cancel() {
  if (!std::exchange(submitted_, false)) return;
  if (const ProcessResult result = ask({"scancel", ownJobs(), "--name=" + name_}); result.status != 0 && !alive())
    throw InputError("cannot cancel the jobs named " + name_ + ": " + std::string(trim(result.output)));
  for (const Budget patience = Budget().slice(secondsToEnd); !patience.spent();) {
    if (const auto left = alive(); !left || left->empty()) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(500));
  }
}

}  // namespace cohort
