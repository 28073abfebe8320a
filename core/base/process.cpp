#include "core/base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

/// Starts the command in its own process group, so that Ctrl-C reaches Cohort alone and is never taken for a crash.
int spawn(pid_t& child, const std::vector<std::string>& command, const std::string& folder, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

}  // namespace

ProcessResult runProcess(const std::vector<std::string>& command, const std::string& folder, const Budget& budget) {
  std::array<int, 2> channel{};
  if (pipe2(channel.data(), O_CLOEXEC)) throw std::system_error(errno, std::generic_category(), "pipe");
  pid_t child = 0;
  const int error = spawn(child, command, folder, channel[1]);
  close(channel[1]);
  if (error) {
    close(channel[0]);
    throw InputError("cannot run " + command[0] + ": " + std::generic_category().message(error));
  }
  ProcessResult result;
  std::array<char, 1 << 16> buffer;
  bool overdue = false;
  while (!(overdue = budget.overdue())) {
    pollfd waiting{channel[0], POLLIN, 0};
    if (poll(&waiting, 1, 50) <= 0) continue;
    const ssize_t got = read(channel[0], buffer.data(), buffer.size());
    if (got == 0) break;
    if (got > 0) result.output.append(buffer.data(), got);
  }
  close(channel[0]);
  if (overdue) kill(-child, SIGKILL);
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (overdue) throw Interrupted();
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
  return result;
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

size_t residentMegabytes() {
  const std::string pages = readFile("/proc/self/statm");
  return (parseInteger(split(pages, ' ').at(1)).value_or(0) * sysconf(_SC_PAGESIZE)) >> 20;
}

}  // namespace cohort
