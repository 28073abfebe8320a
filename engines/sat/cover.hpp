// Irredundant sums of products for functions of up to six operands (Minato, 1992).
#pragma once
#include <array>
#include <cstdint>
#include <vector>

namespace cohort {

using TruthTable = uint64_t;
inline constexpr unsigned maxOperands = 6;

/// The table of the function that is just operand i.
inline constexpr std::array<TruthTable, maxOperands> operandTable{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                                  0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                                  0xffff0000ffff0000, 0xffffffff00000000};

constexpr TruthTable cofactor(TruthTable table, unsigned operand, bool value) {
  const unsigned distance = 1U << operand;
  const TruthTable half = table & (value ? operandTable[operand] : ~operandTable[operand]);
  return value ? half | half >> distance : half | half << distance;
}

/// A conjunction: the operands in `care` have the values in `values`.
struct Product {
  uint8_t care = 0;
  uint8_t values = 0;
};

/// `of[v]` are the products that give the function the value v.
struct Cover {
  std::array<std::vector<Product>, 2> of;
  [[nodiscard]] unsigned clauseCount() const { return static_cast<unsigned>(of[0].size() + of[1].size()); }
};

/// The result lives as long as the program.
const Cover& coverOf(TruthTable table);

}  // namespace cohort
