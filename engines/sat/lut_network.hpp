// The compact CNF that the engines share. Gates with a single reader are folded into look-up tables of up to six
// operands, chosen for the fewest clauses. What is left is still a graph, so solvers can follow its cones.
#pragma once
#include "core/circuit/circuit.hpp"
#include "engines/sat/cover.hpp"

namespace cohort {

struct Lut {
  const Cover* cover = nullptr;  // null for leaves and for folded gates
  TruthTable table = 0;
  std::array<uint32_t, maxOperands> operands{};
  uint32_t size = 0;

  [[nodiscard]] std::span<const uint32_t> used() const { return {operands.data(), size}; }
  /// The literal on operand i that `product` asks for.
  [[nodiscard]] Lit literal(Product product, unsigned i) const {
    return Lit::of(operands[i], !(product.values >> i & 1));
  }
};

class LutNetwork {
 public:
  /// Keeps `roots`, the next-state functions and the assumptions. Nodes keep their numbers.
  LutNetwork(const Circuit& circuit, std::vector<Lit> roots);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] const std::vector<Lit>& roots() const { return roots_; }
  [[nodiscard]] const Lut& lut(uint32_t node) const { return luts_[node]; }
  [[nodiscard]] bool isLut(uint32_t node) const { return luts_[node].cover; }
  /// Whether a clause may mention the node.
  [[nodiscard]] bool isKept(uint32_t node) const {
    return node < luts_.size() && (isLut(node) || !circuit_.isGate(node));
  }

  /// Calls `emit` with each clause that defines the table at `node`; its own literal comes first.
  template <typename Emit>
  void forEachClause(uint32_t node, Emit&& emit) const {
    const Lut& table = luts_[node];
    std::array<Lit, maxOperands + 1> clause;
    for (const bool value : {false, true}) {
      for (const Product product : table.cover->of[value]) {
        size_t size = 0;
        clause[size++] = Lit::of(node, !value);
        for (unsigned i = table.size; i-- > 0;)
          if (product.care >> i & 1) clause[size++] = ~table.literal(product, i);
        emit(std::span<const Lit>(clause.data(), size));
      }
    }
  }

 private:
  const Circuit& circuit_;
  std::vector<Lit> roots_;
  std::vector<Lut> luts_;
};

}  // namespace cohort
