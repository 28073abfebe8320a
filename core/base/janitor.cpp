#include "core/base/janitor.hpp"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <mutex>
#include <random>
#include <set>
#include <system_error>

#include "core/base/error.hpp"
#include "core/base/spawn.hpp"

namespace cohort {
namespace {

// Each line that it reads lists the groups alive at that moment. The prefix arrives as an argument, never as code.
constexpr const char* script = R"(trap '' HUP INT TERM
groups=
while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
for path in "$1"*; do [ ! -e "$path" ] || command -p rm -rf -- "$path" || command -p rm -rf -- "$path"; done)";

class Janitor {
 public:
  Janitor() {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    if (error) throw InputError("cannot use the folder for temporary files (TMPDIR): " + error.message());
    std::random_device random;
    prefix_ = (std::filesystem::absolute(folder) / fmt::format("cohort-{:08x}{:08x}-", random(), random())).string();
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()))
      throw std::system_error(errno, std::generic_category(), "socketpair");
    const Descriptor theirs(ends[1]);
    channel_ = ends[0];
    process_ = spawn({"/bin/sh", "-c", script, "cohort-janitor", prefix_}, "/", theirs.get(), noDescriptor);
  }
  ~Janitor() {
    close(channel_);
    waitpid(process_, nullptr, 0);
  }
  Janitor(const Janitor&) = delete;
  Janitor& operator=(const Janitor&) = delete;

  [[nodiscard]] const std::string& prefix() const { return prefix_; }

  void setAlive(int group, bool alive) {
    const std::scoped_lock lock(mutex_);
    alive ? void(groups_.insert(group)) : void(groups_.erase(group));
    std::string line;
    for (const int member : groups_) line += std::to_string(member) + ' ';
    line += '\n';
    send(channel_, line.data(), line.size(), MSG_NOSIGNAL);
  }

 private:
  std::string prefix_;
  int channel_ = noDescriptor;
  int process_ = 0;
  std::mutex mutex_;
  std::set<int> groups_;
};

Janitor& janitor() {
  static Janitor only;
  return only;
}

}  // namespace

const std::string& temporaryPrefix() { return janitor().prefix(); }

WatchedGroup::WatchedGroup() { janitor(); }

WatchedGroup::~WatchedGroup() {
  if (group_) janitor().setAlive(group_, false);
}

void WatchedGroup::watch(int group) { janitor().setAlive(group_ = group, true); }

}  // namespace cohort
