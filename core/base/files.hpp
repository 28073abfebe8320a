#pragma once
#include <string>
#include <string_view>

namespace cohort {

/// All functions here throw InputError, naming the path and the system's reason.
std::string readFile(const std::string& path);

/// The file without its byte-order mark and with Unix line ends.
std::string readText(const std::string& path);

/// If there is no room for the content, the file stays as it was.
void writeFile(const std::string& path, std::string_view content);

/// `path` as seen from `folder`; an absolute path stays as it is.
std::string resolvePath(const std::string& folder, const std::string& path);
std::string folderOf(const std::string& path);
/// With its dot, in lower case.
std::string extensionOf(const std::string& path);
std::string stemOf(const std::string& path);
bool isFile(const std::string& path);
bool isFolder(const std::string& path);
/// Size and time of change, which tell one build of a program from another without reading it.
std::string stampOf(const std::string& path);
void makeFolders(const std::string& path);

/// A private folder that is removed with its contents, even if the process is killed.
class TemporaryFolder {
 public:
  TemporaryFolder();
  /// One at a path that starts with `prefix`. It stays if the process is killed.
  explicit TemporaryFolder(const std::string& prefix);
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] std::string file(const std::string& name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

}  // namespace cohort
