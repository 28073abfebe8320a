#pragma once
#include <cstddef>
#include <span>

#include "core/circuit/lit.hpp"

namespace cohort {

struct Gate {
  Lit left;
  Lit right;
};

/// An and-inverter graph with structural hashing. A gate always comes after its operands.
class Aig {
 public:
  static constexpr size_t maxNodes = 50'000'000;

  Aig();

  /// A node without operands. `tag` is the owner's to interpret.
  Lit addLeaf(uint32_t tag);
  Lit makeAnd(Lit a, Lit b);
  Lit makeOr(Lit a, Lit b) { return ~makeAnd(~a, ~b); }
  Lit makeXor(Lit a, Lit b);
  Lit makeEqual(Lit a, Lit b) { return ~makeXor(a, b); }
  Lit makeMux(Lit condition, Lit whenTrue, Lit whenFalse);
  Lit makeAll(std::span<const Lit> lits);
  Lit makeAny(std::span<const Lit> lits);
  void reserve(size_t nodes);

  [[nodiscard]] uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  [[nodiscard]] bool isGate(uint32_t node) const { return nodes_[node].left != noLit; }
  [[nodiscard]] const Gate& gate(uint32_t node) const { return nodes_[node]; }
  [[nodiscard]] uint32_t tag(uint32_t leaf) const { return nodes_[leaf].right.code; }

 private:
  Lit simplified(Lit a, Lit b);
  Lit append(Gate node);
  uint32_t& slot(Lit a, Lit b);

  std::vector<Gate> nodes_;
  std::vector<uint32_t> table_;  // open addressing; 0 is empty
};

}  // namespace cohort
