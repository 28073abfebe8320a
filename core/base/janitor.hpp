// A process that is killed outright cannot tidy up. The janitor is a small shell, started on first need, that waits for
// this process to end in whatever way, then kills the programs it was running and removes its temporary folders.
#pragma once
#include <string>

namespace cohort {

/// Files and folders whose path starts with this go when the process does.
const std::string& temporaryPrefix();

/// Has the janitor answer for a process group, for as long as this lives.
class WatchedGroup {
 public:
  WatchedGroup();
  ~WatchedGroup();
  WatchedGroup(const WatchedGroup&) = delete;
  WatchedGroup& operator=(const WatchedGroup&) = delete;

  void watch(int group);

 private:
  int group_ = 0;
};

}  // namespace cohort
