#pragma once
#include <cstdint>
#include <string>
#include <string_view>

namespace cohort {

/// A 128-bit content hash. Equal keys are trusted to mean equal content.
struct Key {
  uint64_t low = 0;
  uint64_t high = 0;

  bool operator==(const Key&) const = default;
  bool operator<(const Key& other) const { return high != other.high ? high < other.high : low < other.low; }
  [[nodiscard]] std::string hex() const;
};

struct KeyHash {
  size_t operator()(const Key& key) const { return key.low; }
};

Key keyOf(std::string_view bytes);

/// For matching hints and for hash tables; never a reason to skip a check.
uint64_t hash64(std::string_view bytes);

constexpr uint64_t mix(uint64_t a, uint64_t b = 0) {
  uint64_t x = (a ^ (a >> 31)) * 0x9e3779b97f4a7c15ULL + b + 0x632be59bd9b4e019ULL;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9ULL;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
  return x ^ (x >> 31);
}

/// Seeded, and the same on every platform, which the standard distributions are not.
class Random {
 public:
  explicit Random(uint64_t seed = 1) : state_(mix(seed)) {}
  uint64_t next() {
    state_ += 0x9e3779b97f4a7c15ULL;
    const uint64_t x = (state_ ^ (state_ >> 30)) * 0xbf58476d1ce4e5b9ULL;
    const uint64_t y = (x ^ (x >> 27)) * 0x94d049bb133111ebULL;
    return y ^ (y >> 31);
  }
  size_t below(size_t bound) { return next() % bound; }
  bool oneIn(size_t chances) { return below(chances) == 0; }

 private:
  uint64_t state_;
};

}  // namespace cohort
