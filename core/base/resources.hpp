// What the machine lets this process use, and what it is using.
#pragma once
#include <cstddef>

namespace cohort {

/// Both respect the limits that a container or a batch system sets.
unsigned usableCores();
size_t usableMegabytes();

/// The default memory limit: three quarters of what is usable.
inline size_t defaultMegabytes() { return usableMegabytes() * 3 / 4; }

size_t residentMegabytes();

/// Whether the process holds more than this, even after returning free memory to the system.
bool exceedsMemory(size_t megabytes);
/// How often that has been so, to tell the user why something is unknown.
size_t timesMemoryWasExceeded();

/// For each run of a front end's program, such as Yosys. Set it before any thread starts.
struct ToolLimits {
  double seconds = 3600;
  size_t megabytes = 0;  // 0 for no limit
};
ToolLimits& toolLimits();

}  // namespace cohort
