#include "core/base/process.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "core/base/files.hpp"
#include "core/base/janitor.hpp"
#include "core/base/resources.hpp"
#include "core/base/spawn.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

/// A smaller limit would keep a tool from even starting.
constexpr size_t leastToolMegabytes = 256;

/// Leaves the child to be reaped, so that its number cannot pass to another process yet.
bool hasEnded(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Returns false if the budget ran out first.
bool collectOutput(pid_t child, int channel, const Budget& budget, std::string& output) {
  std::array<char, 1 << 16> buffer;
  for (bool ended = false; !budget.overdue();) {
    pollfd waiting{channel, POLLIN, 0};
    if (poll(&waiting, 1, ended ? 0 : 50) <= 0) {
      // What it left running may hold the pipe open for ever.
      if (ended) return true;
      ended = hasEnded(child);
      continue;
    }
    const ssize_t got = read(channel, buffer.data(), buffer.size());
    if (got > 0) output.append(buffer.data(), got);
    if (got == 0 && hasEnded(child)) return true;
    if (got == 0) usleep(200);
  }
  return false;
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& command, const std::string& folder, const Budget& budget,
                         size_t megabytes) {
  std::optional<WatchedGroup> group(std::in_place);
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC)) throw std::system_error(errno, std::generic_category(), "pipe");
  const Descriptor channel(ends[0]);
  const pid_t child = spawn(command, folder, noDescriptor, Descriptor(ends[1]).get());
  group->watch(child);
  const rlimit memory{megabytes << 20, megabytes << 20};
  if (megabytes) prlimit(child, RLIMIT_DATA, &memory, nullptr);
  ProcessResult result;
  const bool ended = collectOutput(child, channel.get(), budget, result.output);
  kill(-child, SIGKILL);
  group.reset();
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (!ended) throw Interrupted();
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return result;
}

ProcessResult runTool(const std::string& name, const std::vector<std::string>& command, const std::string& folder,
                      const Budget& budget) {
  const ToolLimits& limits = toolLimits();
  const size_t megabytes = limits.megabytes ? std::max(limits.megabytes, leastToolMegabytes) : 0;
  ProcessResult result;
  try {
    result = runProcess(command, folder, budget.slice(limits.seconds), megabytes);
  } catch (const Interrupted&) {
    if (budget.overdue()) throw;
    throw InputError(fmt::format("{} did not finish within {} s (--tool-timeout)", name, limits.seconds));
  }
  if (result.status >= 0) return result;
  if (result.output.find("bad_alloc") != std::string::npos)
    throw InputError(name + " ran out of memory" + (megabytes ? fmt::format(" at {} MB (--memory)", megabytes) : ""));
  const std::string_view last =
      trim(std::string_view(result.output).substr(std::max<size_t>(result.output.size(), 300) - 300));
  throw InputError(fmt::format("{} ended with signal {} ({}){}{}", name, -result.status, strsignal(-result.status),
                               last.empty() ? "" : ": ", last));
}

std::optional<std::string> findProgram(const std::string& name) {
  const char* path = std::getenv("PATH");
  const bool searched = name.find('/') == std::string::npos && path;
  for (const std::string_view folder : split(searched ? path : ".", ':')) {
    const std::string candidate = resolvePath(std::string(folder), name);
    if (isFile(candidate) && access(candidate.c_str(), X_OK) == 0) return std::filesystem::absolute(candidate).string();
  }
  return std::nullopt;
}

std::string executableFolder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path().string(); }

}  // namespace cohort
