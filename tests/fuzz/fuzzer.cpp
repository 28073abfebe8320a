// The entry points of libFuzzer. $FUZZ_TARGET chooses the parser.
#include <cstdint>
#include <cstdlib>

#include "core/base/error.hpp"
#include "targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const char* name = std::getenv("FUZZ_TARGET");
  static const cohort::FuzzTarget target = cohort::fuzzTargets().at(name ? name : "");
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const cohort::InputError& error) {
    if (!*error.what()) std::abort();
  }
  return 0;
}
