#pragma once
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cohort {

/// A node of a graph, or its negation. Node 0 is the constant false.
struct Lit {
  uint32_t code = 0;

  static constexpr Lit of(uint32_t node, bool negated = false) { return {node * 2 + negated}; }
  static constexpr Lit constant(bool value) { return {value}; }

  [[nodiscard]] constexpr uint32_t node() const { return code >> 1; }
  [[nodiscard]] constexpr bool negated() const { return code & 1; }
  [[nodiscard]] constexpr bool isConstant() const { return code < 2; }
  constexpr Lit operator~() const { return {code ^ 1}; }
  constexpr Lit operator^(bool flip) const { return {code ^ flip}; }
  constexpr bool operator==(const Lit&) const = default;
  constexpr bool operator<(const Lit& other) const { return code < other.code; }
};

inline constexpr Lit falseLit{0};
inline constexpr Lit trueLit{1};
inline constexpr Lit noLit{0xfffffffe};

using Clause = std::vector<Lit>;  // a disjunction
using Cube = std::vector<Lit>;    // a conjunction
using Word = std::vector<Lit>;    // a bit vector, least significant bit first

inline std::vector<Lit> negated(std::vector<Lit> lits) {
  for (Lit& lit : lits) lit = ~lit;
  return lits;
}

/// Where each node of one graph went in another.
struct NodeMap {
  std::vector<Lit> images;

  NodeMap() = default;
  explicit NodeMap(size_t nodes) : images(nodes, noLit) { images[0] = falseLit; }

  [[nodiscard]] bool has(Lit lit) const { return images[lit.node()] != noLit; }
  void set(Lit from, Lit to) { images[from.node()] = to ^ from.negated(); }
  Lit operator()(Lit lit) const { return images[lit.node()] ^ lit.negated(); }
  std::vector<Lit> operator()(std::vector<Lit> lits) const {
    for (Lit& lit : lits) lit = (*this)(lit);
    return lits;
  }
};

}  // namespace cohort
