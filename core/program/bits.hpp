#pragma once
#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace cohort::cfa {

/// A set of small numbers. Operands have equal sizes.
class Bits {
 public:
  explicit Bits(size_t size = 0) : words_((size + 63) / 64) {}

  bool operator[](size_t i) const { return words_[i / 64] >> i % 64 & 1; }
  void set(size_t i) { words_[i / 64] |= uint64_t{1} << i % 64; }
  void reset(size_t i) { words_[i / 64] &= ~(uint64_t{1} << i % 64); }
  [[nodiscard]] bool any() const {
    return std::any_of(words_.begin(), words_.end(), [](uint64_t word) { return word != 0; });
  }
  /// Returns whether it grew.
  bool add(const Bits& other) {
    uint64_t grown = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      grown |= other.words_[i] & ~words_[i];
      words_[i] |= other.words_[i];
    }
    return grown;
  }
  template <typename Visit>
  void forEach(Visit&& visit) const {
    for (size_t i = 0; i < words_.size(); ++i)
      for (uint64_t word = words_[i]; word; word &= word - 1)
        visit(static_cast<uint32_t>(i * 64 + std::countr_zero(word)));
  }
  bool operator==(const Bits&) const = default;

 private:
  std::vector<uint64_t> words_;
};

}  // namespace cohort::cfa
