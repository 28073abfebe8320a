#pragma once
#include <mutex>

#include "core/base/budget.hpp"
#include "core/circuit/evidence.hpp"
#include "core/circuit/simulator.hpp"
#include "core/circuit/verdict.hpp"

namespace cohort {

enum class Status : uint8_t { Open, Reached, Unreachable };

struct TargetResult {
  Status status = Status::Open;
  Origin origin = Origin::Solved;
  uint32_t depth = 0;  // reached: the step; open: how many steps are known not to reach it
  uint32_t trace = 0;  // reached: which one
};

/// Where engines meet. Each asks which targets are open, and posts traces, facts and depths for the others.
/// Safe to use from several threads. Nothing on it is certified yet.
class Board {
 public:
  Board(const Circuit& circuit, std::vector<Lit> targets);

  [[nodiscard]] const Circuit& circuit() const { return circuit_; }
  [[nodiscard]] const std::vector<Lit>& targets() const { return targets_; }
  [[nodiscard]] TargetResult result(size_t target) const;
  [[nodiscard]] bool isOpen(size_t target) const { return result(target).status == Status::Open; }
  [[nodiscard]] std::vector<size_t> openTargets() const;
  [[nodiscard]] const StopFlag& finished() const { return finished_; }

  /// Before engines run. `weaker[t]` are targets that are only ever true together with t, so a proof of t settles
  /// them. From now on, open targets are listed with those that settle the most first.
  void setImplications(std::vector<std::vector<size_t>> weaker);

  /// Settles every open target that the trace reaches, and says whether there was one.
  bool postTrace(Trace trace, Origin origin);
  /// The stage may rely on those posted before. Returns how many stages there are now.
  size_t postFacts(InvariantStage stage);
  /// The posted facts exclude the target.
  void postProof(size_t target, Origin origin);
  void postDepth(size_t target, size_t clearSteps);

  /// The clauses posted since the caller last asked, where they need no extra gates. `seen` starts at 0.
  std::vector<Clause> newFacts(size_t& seen) const;

  /// Only while no engine runs.
  [[nodiscard]] const std::vector<Trace>& traces() const { return traces_; }
  [[nodiscard]] const Invariant& facts() const { return facts_; }

 private:
  void settle(size_t target, TargetResult result);

  const Circuit& circuit_;
  std::vector<Lit> targets_;
  mutable std::mutex mutex_;
  std::vector<TargetResult> results_;
  std::vector<std::vector<size_t>> weaker_;
  std::vector<size_t> order_;
  size_t open_;
  StopFlag finished_;
  std::vector<Trace> traces_;
  Invariant facts_;
  Simulator simulator_;
};

}  // namespace cohort
