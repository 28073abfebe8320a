#include "core/base/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <system_error>

#include "core/base/error.hpp"

namespace cohort {

Descriptor::~Descriptor() {
  if (number_ != noDescriptor) close(number_);
}

int spawn(const std::vector<std::string>& command, const std::string& folder, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    const int source = stream == STDIN_FILENO ? input : output;
    source == noDescriptor ? posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0)
                           : posix_spawn_file_actions_adddup2(&actions, source, stream);
  }
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  // Cohort ignores this signal and checks its writes. Other programs may not check theirs.
  sigset_t restored;
  sigemptyset(&restored);
  sigaddset(&restored, SIGXFSZ);
  posix_spawnattr_setsigdefault(&attributes, &restored);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command) arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error) throw InputError("cannot run " + command[0] + ": " + std::generic_category().message(error));
  return child;
}

}  // namespace cohort
