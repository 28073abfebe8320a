#include "core/base/hash.hpp"

#include <fmt/core.h>
#include <xxhash.h>

namespace cohort {

std::string Key::hex() const { return fmt::format("{:016x}{:016x}", high, low); }

Key keyOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return {hash.low64, hash.high64};
}

uint64_t hash64(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace cohort
