#include "background.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "core/base/spawn.hpp"

namespace cohort {

bool eventually(const std::function<bool()>& condition, double seconds) {
  for (const Budget budget = Budget().slice(seconds); !condition(); usleep(5000))
    if (budget.spent()) return false;
  return true;
}

Background::Background(std::vector<std::string> command, const std::string& folder) {
  makeFolders(own_.file("tmp"));
  command.insert(command.begin(), {"env", "TMPDIR=" + own_.file("tmp")});
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC)) throw InternalError("no pipe");
  lifeline_ = ends[0];
  const Descriptor inherited(ends[1]);
  fcntl(inherited.get(), F_SETFD, 0);
  const Descriptor log(open(own_.file("output").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  process_ = spawn(command, folder, noDescriptor, log.get());
}

Background::~Background() {
  if (process_) {
    signal(SIGKILL);
    waitpid(process_, nullptr, 0);
  }
  close(lifeline_);
}

void Background::signal(int number) const {
  if (process_) kill(process_, number);
}

ProcessResult Background::wait() {
  int status = 0;
  if (!eventually([&] { return waitpid(process_, &status, WNOHANG) == process_; }, 300))
    throw InternalError("the program did not end: " + output());
  process_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), output()};
}

std::string Background::leftovers() const {
  pollfd closed{lifeline_, POLLIN, 0};
  std::string left = poll(&closed, 1, 60'000) == 1 ? "" : "a process ";
  for (const auto& entry : std::filesystem::directory_iterator(own_.file("tmp"))) left += entry.path().string() + " ";
  return left;
}

}  // namespace cohort
