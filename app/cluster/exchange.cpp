#include "app/cluster/exchange.hpp"

#include <unistd.h>

#include <filesystem>

#include "core/base/error.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

namespace fs = std::filesystem;

std::string draftOf(const std::string& path) { return path + ".draft" + std::to_string(getpid()); }

void copy(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::copy_file(from, to, fs::copy_options::overwrite_existing, error);
  if (error) throw InputError({to}, "cannot copy " + from + " here: " + error.message());
}

}  // namespace

std::string Exchange::logPattern() const { return replaceAll(folder_, "%", "%%") + "/%a.log"; }

void Exchange::publish(const std::string& path, std::string_view content) {
  writeFile(draftOf(path), content);
  fs::rename(draftOf(path), path);
}

void Exchange::publishCopy(const std::string& path, const std::string& local) {
  copy(local, draftOf(path));
  fs::rename(draftOf(path), path);
}

bool Exchange::fetchCopy(const std::string& path, const std::string& local) {
  if (!isFile(path)) return false;
  copy(path, local);
  return true;
}

std::string Exchange::peek(const std::string& path) {
  try {
    return isFile(path) ? readFile(path) : "";
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace cohort
