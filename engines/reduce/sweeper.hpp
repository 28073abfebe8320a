// Signal correspondence (van Eijk, 2000): finds the latches and gates that are constant or equal in every reachable
// step. Simulation proposes classes; they are split until all of them together are inductive. Each round checks a copy
// of the circuit in which the classes are already merged, so that most checks are settled by hashing alone.
#pragma once
#include <memory>

#include "core/base/budget.hpp"
#include "engines/bounded/random_walk.hpp"
#include "engines/reduce/reduction.hpp"

namespace cohort {

class Sweeper {
 public:
  explicit Sweeper(const Circuit& circuit);
  ~Sweeper();
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;

  /// Returns true once the merges are proved. It can be called again to go on.
  bool advance(const Budget& budget);
  [[nodiscard]] std::vector<Merge> merges() const;

 private:
  struct Round;
  void proposeClasses();
  void split(const Simulator& values);
  void refute();
  void checkNext();

  const Circuit& circuit_;
  RandomWalk walk_;
  Random random_;
  std::vector<Lit> representatives_;  // per node; noLit if it leads its class or is alone
  std::vector<uint32_t> members_;     // the nodes that have one
  std::unique_ptr<Round> round_;
  bool proposed_ = false;
  bool holdsInitially_ = false;
};

}  // namespace cohort
