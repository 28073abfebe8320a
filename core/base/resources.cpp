#include "core/base/resources.hpp"

#include <malloc.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

std::atomic<size_t> timesExceeded = 0;

/// The least limit of this process's control groups and their ancestors, in either version of the hierarchy.
size_t controlGroupBytes() {
  size_t least = SIZE_MAX;
  const std::string groups = isFile("/proc/self/cgroup") ? readFile("/proc/self/cgroup") : "";
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() != 3 || (!fields[1].empty() && fields[1] != "memory")) continue;
    const bool unified = fields[1].empty();
    std::string folder = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
    for (const std::string_view part : split(fields[2], '/')) {
      folder.append(part).append("/");
      const std::string file = folder + (unified ? "memory.max" : "memory.limit_in_bytes");
      if (access(file.c_str(), R_OK) == 0)
        least = std::min<size_t>(least, parseInteger(trim(readFile(file))).value_or(INT64_MAX));
    }
  }
  return least;
}

}  // namespace

unsigned usableCores() {
  cpu_set_t allowed;
  return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
}

size_t usableMegabytes() {
  return std::min<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), controlGroupBytes()) >> 20;
}

size_t residentMegabytes() {
  const std::string pages = readFile("/proc/self/statm");
  return (parseInteger(split(pages, ' ').at(1)).value_or(0) * sysconf(_SC_PAGESIZE)) >> 20;
}

bool exceedsMemory(size_t megabytes) {
  if (residentMegabytes() <= megabytes) return false;
  // Otherwise what one engine gave up would count against all that come after it.
  malloc_trim(0);
  if (residentMegabytes() <= megabytes) return false;
  ++timesExceeded;
  return true;
}

size_t timesMemoryWasExceeded() { return timesExceeded; }

ToolLimits& toolLimits() {
  static ToolLimits limits;
  return limits;
}

}  // namespace cohort
