#include "app/gui/watcher.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "core/base/files.hpp"

namespace cohort {
namespace {

std::string stampOrNothing(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status)) return {};
  return fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

}  // namespace

bool Watcher::reloadSpace() {
  if (!stamps_.empty() && std::all_of(stamps_.begin(), stamps_.end(),
                                      [](const auto& entry) { return stampOrNothing(entry.first) == entry.second; }))
    return false;
  // Each stamp is taken before its file is read, so that no save can fall between the two unnoticed.
  for (auto& [path, stamp] : stamps_) stamp = stampOrNothing(path);
  const auto watch = [&](const std::string& path) { stamps_.try_emplace(path, stampOrNothing(path)); };
  const std::string folder = folderOf(design_.projectFile());
  watch(design_.projectFile());
  watch(folder);
  try {
    Project project = design_.project();
    for (const auto* paths : {&design_.inputs, &project.sources, &project.fileLists})
      for (const std::string& path : *paths)
        if (!isFolder(path)) watch(path);
    space_ = std::make_shared<const Space>(std::move(project));
    projectFault_.clear();
    if (!space_->models) return true;
    for (const FileRead& file : space_->models->files()) watch(file.path);
    stamps_.erase(folder);  // it only tells when a missing file turns up
    return true;
  } catch (const std::runtime_error& error) {
    projectFault_ = error.what();
    return false;
  }
}

bool Watcher::storeChanged() {
  struct stat status {};
  const bool exists = stat(design_.storePath().c_str(), &status) == 0;
  const bool replaced = std::exchange(inode_, status.st_ino) != status.st_ino;
  if (replaced) store_.reset();
  const bool opens = exists && !store_;
  if (opens) store_ = std::make_unique<Store>(design_.storePath());
  const int64_t revision = store_ ? store_->revision() : 0;
  return std::exchange(revision_, revision) != revision || replaced || opens;
}

Watcher::News Watcher::poll(Viewpoint viewpoint) {
  News news{.filesChanged = reloadSpace()};
  const bool moved = std::exchange(viewpoint_, viewpoint) != viewpoint;
  try {
    if (space_ && (storeChanged() || news.filesChanged || moved)) {
      news.results = store_ ? std::make_shared<const Results>(space_, *store_, viewpoint.kind, viewpoint.lastRun)
                            : std::make_shared<const Results>(space_);
      storeFault_.clear();
    }
  } catch (const std::runtime_error& error) {
    storeFault_ = error.what();
    store_.reset();
    if (news.filesChanged) news.results = std::make_shared<const Results>(space_);
  }
  news.fault = projectFault_.empty() ? storeFault_ : projectFault_;
  return news;
}

}  // namespace cohort
