#pragma once
#include "app/runner/induction_record.hpp"
#include "app/runner/ltl_implications.hpp"
#include "core/circuit/outcome.hpp"
#include "core/plan/groups.hpp"
#include "engines/certify/inductive_targets.hpp"
#include "engines/portfolio/solve.hpp"

namespace cohort {

/// What solving one variant has found that others can use.
struct Harvest {
  Seeds learnt;
  std::vector<Trace> discovered;  // the traces that were not replayed
  SearchCounts counts;
  EngineRecord record;
};

/// What the variants so far have shown about the design. Safe to use from several threads.
struct Experience {
  LtlImplications implications;
  InductionRecord induction;
};

/// Hands groups of one circuit's properties to the engines, and fills in their results.
class GroupSolver {
 public:
  GroupSolver(const Circuit& circuit, std::vector<PairResult>& results, Seeds seeds, SolveOptions options,
              Experience& experience, const Budget& budget);

  /// Each by itself.
  void solveApart(const Group& members);
  /// Safety properties in groups; then each liveness property, and each in LTL that another implies.
  void solve(const std::vector<Cone>& cones, const Group& members);
  /// Marks the members that hold vacuously.
  void exercise(const Group& members);

  Harvest& harvest() { return harvest_; }

 private:
  void solveTogether(const Group& group) { attempt(group, options_, budget_); }
  /// A group that resists for a while is split by the logic that each member turns out to need, and the parts are
  /// tried with localization. What is left after that is put together again, since it may only be inductive together.
  void solveOrSplit(const Group& group);
  void solveSafety(const std::vector<Cone>& cones, Group members);
  [[nodiscard]] bool mayInduct() const;
  [[nodiscard]] Group openAssertions(Group group) const;
  /// Each at the depth that earlier variants needed.
  void inductAsBefore(const Group& assertions);
  /// Induction on the members, given all that is settled. Returns those that are still open.
  Group induct(const Group& members, const InductionLimits& limits);
  /// Returns the members that are still open.
  Group attempt(const Group& group, const SolveOptions& options, const Budget& budget);
  [[nodiscard]] std::vector<Lit> targetsOf(const Group& group) const;
  void gather(Findings findings, const std::vector<uint64_t>& goals);

  const Circuit& circuit_;
  std::vector<PairResult>& results_;
  Seeds seeds_;
  std::vector<Aim> aims_;
  SolveOptions options_;
  Experience& experience_;
  const Budget& budget_;
  Harvest harvest_;
};

}  // namespace cohort
