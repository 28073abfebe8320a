// A compact, portable binary encoding, used for keys and for the store's blobs.
#pragma once
#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/error.hpp"
#include "core/base/hash.hpp"

namespace cohort {

class ByteWriter {
 public:
  ByteWriter& number(uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
    bytes_.push_back(static_cast<char>(value));
    return *this;
  }
  ByteWriter& word(uint64_t value) {
    for (int shift = 0; shift < 64; shift += 8) bytes_.push_back(static_cast<char>(value >> shift));
    return *this;
  }
  ByteWriter& text(std::string_view value) {
    number(value.size());
    bytes_.append(value);
    return *this;
  }
  ByteWriter& key(const Key& value) { return word(value.low).word(value.high); }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] Key digest() const { return keyOf(bytes_); }
  void clear() { bytes_.clear(); }

 private:
  std::string bytes_;
};

class MalformedBytes : public InputError {
 public:
  MalformedBytes() : InputError("the store holds a damaged record") {}
};

/// Throws MalformedBytes rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  uint64_t number() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
      const uint64_t part = byte();
      value |= (part & 0x7f) << shift;
      if (part < 0x80) return value;
    }
    throw MalformedBytes();
  }
  uint32_t below(uint64_t bound) {
    const uint64_t value = number();
    if (value >= bound) throw MalformedBytes();
    return static_cast<uint32_t>(value);
  }
  /// The length of a list whose items take at least a byte each.
  size_t count() { return below(rest_.size() + 1); }
  uint64_t word() {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 8) value |= byte() << shift;
    return value;
  }
  std::string_view text() {
    const uint64_t size = number();
    if (size > rest_.size()) throw MalformedBytes();
    const std::string_view value = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return value;
  }
  Key key() { return {word(), word()}; }
  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

 private:
  uint64_t byte() {
    if (rest_.empty()) throw MalformedBytes();
    const auto value = static_cast<uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return value;
  }
  std::string_view rest_;
};

}  // namespace cohort
