#pragma once
#include "app/cli/design.hpp"

namespace cohort {

/// Which results to show.
struct Viewpoint {
  RunKind kind = RunKind::Check;
  int64_t lastRun = INT64_MAX;

  bool operator==(const Viewpoint&) const = default;
};

/// Notices when a design's files or its store change. It polls, since editors save by renaming and other processes
/// write through SQLite's log. It creates nothing. For one thread at a time.
class Watcher {
 public:
  explicit Watcher(Arguments design) : design_(std::move(design)) {}

  struct News {
    std::shared_ptr<const Results> results;  // null if they are as before
    std::string fault;                       // in the project file or the store, for as long as it lasts
    bool filesChanged = false;
  };
  News poll(Viewpoint viewpoint);

 private:
  bool reloadSpace();
  bool storeChanged();

  Arguments design_;
  std::map<std::string, std::string> stamps_;
  std::shared_ptr<const Space> space_;
  std::string projectFault_;
  std::string storeFault_;
  std::unique_ptr<Store> store_;
  uint64_t inode_ = 0;
  int64_t revision_ = 0;
  Viewpoint viewpoint_;
};

}  // namespace cohort
