// Lemmas over gates as well as latches (Dureja, Gurfinkel, Ivrii and Vizel, 2021): one lemma over a comparator can
// replace exponentially many over its operands.
#pragma once
#include "engines/common/stepper.hpp"

namespace cohort {

/// A circuit extended with the next-step copies of the gates that depend on initialised latches alone.
/// The original nodes keep their numbers.
class InternalSignals {
 public:
  explicit InternalSignals(const LutNetwork& original);

  [[nodiscard]] const LutNetwork& network() const { return network_; }
  [[nodiscard]] const std::vector<StateGate>& gates() const { return gates_; }

 private:
  std::vector<Lit> extend(const LutNetwork& original);

  Circuit circuit_;
  std::vector<StateGate> gates_;
  LutNetwork network_;
};

}  // namespace cohort
