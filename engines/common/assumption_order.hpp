// Intersection and rotation (Dureja, Li, Pu, Vardi and Rozier, 2019). A solver's cores favour the assumptions it
// meets first, so put first the literals that were in the frame's recent cores and in its recently blocked states.
#pragma once
#include "core/circuit/lit.hpp"

namespace cohort {

struct OrderingOptions {
  bool intersection = false;
  bool rotation = false;
};

class AssumptionOrder {
 public:
  AssumptionOrder(size_t nodes, OrderingOptions options) : options_(options), marks_(2 * nodes) {}

  /// The literals of `state`, reordered for a query at `level`.
  Cube arrange(const Cube& state, size_t level);
  /// The state last arranged was blocked, with this core.
  void noteBlocked(const Cube& core, size_t level);

 private:
  struct Memory {
    Cube core;
    Cube state;
  };
  Cube sharedFirst(const Cube& state, const Cube& model);

  OrderingOptions options_;
  std::vector<Memory> levels_;
  std::vector<uint8_t> marks_;
  Cube rotated_;
};

}  // namespace cohort
