#include "engines/sat/cover.hpp"

#include <mutex>
#include <unordered_map>

namespace cohort {
namespace {

/// Appends products that include `lower` and stay within `upper`; returns the function they make.
TruthTable appendProducts(TruthTable lower, TruthTable upper, unsigned operands, std::vector<Product>& products) {
  if (lower == 0) return 0;
  if (upper == ~TruthTable{0}) {
    products.emplace_back();
    return upper;
  }
  const unsigned top = operands - 1;
  const std::array<TruthTable, 2> low{cofactor(lower, top, false), cofactor(lower, top, true)};
  const std::array<TruthTable, 2> up{cofactor(upper, top, false), cofactor(upper, top, true)};
  if (low[0] == low[1] && up[0] == up[1]) return appendProducts(lower, upper, top, products);
  std::array<TruthTable, 2> made{};
  for (const unsigned value : {0U, 1U}) {
    const size_t first = products.size();
    made[value] = appendProducts(low[value] & ~up[1 - value], up[value], top, products);
    for (size_t i = first; i < products.size(); ++i) {
      products[i].care |= 1U << top;
      products[i].values |= value << top;
    }
  }
  const TruthTable either = appendProducts((low[0] & ~made[0]) | (low[1] & ~made[1]), up[0] & up[1], top, products);
  return either | (made[0] & ~operandTable[top]) | (made[1] & operandTable[top]);
}

}  // namespace

const Cover& coverOf(TruthTable table) {
  struct Recent {
    TruthTable table;
    const Cover* cover;
  };
  thread_local std::array<Recent, 4096> recent{};
  Recent& slot = recent[table * 0x9e3779b97f4a7c15ULL >> 52];
  if (slot.cover && slot.table == table) return *slot.cover;

  static std::mutex mutex;
  static std::unordered_map<TruthTable, Cover> known;
  const std::scoped_lock lock(mutex);
  const auto [entry, isNew] = known.try_emplace(table);
  if (isNew) {
    appendProducts(~table, ~table, maxOperands, entry->second.of[0]);
    appendProducts(table, table, maxOperands, entry->second.of[1]);
  }
  slot = {table, &entry->second};
  return entry->second;
}

}  // namespace cohort
