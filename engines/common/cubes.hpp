#pragma once
#include <algorithm>

#include "core/circuit/lit.hpp"

namespace cohort {

/// One bit per literal: a cube can only be part of another if its signature is.
using Signature = uint64_t;

inline Signature signatureOf(Lit lit) { return Signature{1} << (lit.code * 0x9e3779b1U >> 26); }

inline Signature signatureOf(const Cube& cube) {
  Signature signature = 0;
  for (const Lit lit : cube) signature |= signatureOf(lit);
  return signature;
}

/// Both are sorted.
inline bool isSubcube(const Cube& part, const Cube& whole) {
  return part.size() <= whole.size() && std::includes(whole.begin(), whole.end(), part.begin(), part.end());
}

inline Cube sorted(Cube cube) {
  std::sort(cube.begin(), cube.end());
  return cube;
}

/// The cubes that one frame excludes, each with a number of the owner's choosing.
class CubeList {
 public:
  struct Entry {
    Cube cube;
    uint32_t id;
  };

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
  [[nodiscard]] bool empty() const { return entries_.empty(); }

  void add(Cube cube, uint32_t id) {
    signatures_.push_back(signatureOf(cube));
    entries_.push_back({std::move(cube), id});
  }
  /// An entry that contains every state of `cube`, or null.
  [[nodiscard]] const Entry* covering(const Cube& cube, Signature signature) const {
    for (size_t i = signatures_.size(); i-- > 0;)
      if (!(signatures_[i] & ~signature) && isSubcube(entries_[i].cube, cube)) return &entries_[i];
    return nullptr;
  }
  /// Removes the entries that `cube` makes redundant, and passes their ids to `removed`.
  template <typename Removed>
  void removeCoveredBy(const Cube& cube, Signature signature, Removed&& removed) {
    for (size_t i = signatures_.size(); i-- > 0;) {
      if ((signature & ~signatures_[i]) || !isSubcube(cube, entries_[i].cube)) continue;
      removed(entries_[i].id);
      std::swap(entries_[i], entries_.back());
      signatures_[i] = signatures_.back();
      entries_.pop_back();
      signatures_.pop_back();
    }
  }

 private:
  std::vector<Signature> signatures_;
  std::vector<Entry> entries_;
};

}  // namespace cohort
