// What process.cpp, files.cpp and the janitor share of POSIX.
#pragma once
#include <string>
#include <vector>

namespace cohort {

inline constexpr int noDescriptor = -1;

/// Closes a file descriptor.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor();
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// Starts the command in its own process group, so that Ctrl-C reaches Cohort alone and is never taken for a crash.
/// Returns its process number, or throws InputError. `noDescriptor` stands for /dev/null.
int spawn(const std::vector<std::string>& command, const std::string& folder, int input, int output);

}  // namespace cohort
