#include "core/base/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <memory>
#include <system_error>
#include <tuple>

#include "core/base/error.hpp"
#include "core/base/janitor.hpp"
#include "core/base/spawn.hpp"

namespace cohort {
namespace fs = std::filesystem;
namespace {

constexpr off_t maxFileBytes = 2'000'000'000;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail(const std::string& path, const std::string& action) {
  throw InputError({path}, "cannot " + action + ": " + std::generic_category().message(errno));
}

}  // namespace

std::string readFile(const std::string& path) {
  struct stat status {};
  // A device or a pipe might never end.
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))
    throw InputError({path}, "cannot read: it is not a file");
  if (status.st_size > maxFileBytes) throw InputError({path}, "the file is past the limit of 2 GB");
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) fail(path, "read");
  std::string content;
  content.reserve(status.st_size);
  std::array<char, 1 << 16> buffer;
  while (const size_t got = std::fread(buffer.data(), 1, buffer.size(), file.get())) content.append(buffer.data(), got);
  if (std::ferror(file.get())) fail(path, "read");
  return content;
}

std::string readText(const std::string& path) {
  std::string text = readFile(path);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF"))
    throw InputError({path, 1}, "the file is UTF-16; save it as UTF-8");
  size_t kept = 0;
  for (size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] == '\n') continue;
    text[kept++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(kept);
  return text;
}

void writeFile(const std::string& path, std::string_view content) {
  const bool existed = access(path.c_str(), F_OK) == 0;
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
  struct stat before {};
  if (file.get() < 0 || fstat(file.get(), &before)) fail(path, "write");
  const bool regular = S_ISREG(before.st_mode);
  const auto size = static_cast<off_t>(content.size());
  // Claiming the space first means that a full disk leaves what was there.
  if (const int error = regular && size ? posix_fallocate(file.get(), 0, size) : 0;
      error == ENOSPC || error == EDQUOT || error == EFBIG) {
    std::ignore = existed ? ftruncate(file.get(), before.st_size) : unlink(path.c_str());
    errno = error;
    fail(path, "write");
  }
  while (!content.empty()) {
    const ssize_t written = write(file.get(), content.data(), content.size());
    if (written < 0 && errno != EINTR) fail(path, "write");
    if (written > 0) content.remove_prefix(written);
  }
  if (regular && before.st_size > size && ftruncate(file.get(), size)) fail(path, "write");
}

std::string resolvePath(const std::string& folder, const std::string& path) {
  return folder.empty() || folder == "." ? path : (fs::path(folder) / path).string();
}

std::string folderOf(const std::string& path) {
  const fs::path parent = fs::path(path).parent_path();
  return parent.empty() ? "." : parent.string();
}

std::string extensionOf(const std::string& path) {
  std::string extension = fs::path(path).extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

std::string stemOf(const std::string& path) { return fs::path(path).stem().string(); }

bool isFile(const std::string& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

bool isFolder(const std::string& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

std::string stampOf(const std::string& path) {
  return std::to_string(fs::file_size(path)) + " " +
         std::to_string(fs::last_write_time(path).time_since_epoch().count());
}

void makeFolders(const std::string& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (error) throw InputError({path}, "cannot create the folder: " + error.message());
}

TemporaryFolder::TemporaryFolder() : TemporaryFolder(temporaryPrefix()) {}

TemporaryFolder::TemporaryFolder(const std::string& prefix) : path_(prefix + "XXXXXX") {
  if (!mkdtemp(path_.data())) fail(path_, "create a temporary folder");
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace cohort
