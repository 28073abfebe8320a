// Counterexample-guided abstraction refinement over a reachability graph, for any domain and for many targets at once.
#pragma once
#include "engines/abstraction/graph.hpp"
#include "engines/abstraction/refinement.hpp"
#include "engines/common/engine.hpp"

namespace cohort::cfa {

class Analysis {
 public:
  using DomainMaker = std::function<std::unique_ptr<Domain>()>;
  /// What the analysis asks of the search that it is part of.
  struct Client {
    std::function<bool(uint32_t)> isOpen;
    std::function<void(const std::vector<std::vector<uint32_t>>&)> found;  // per step, the inputs that are true
  };

  Analysis(Workspace& workspace, DomainMaker makeDomain);

  /// Turns to new targets, keeping the precision, and with `keepGraph` all of the graph that still holds.
  void aimAt(std::shared_ptr<Objective> objective, bool keepGraph);
  /// Starts again from the root.
  void restart(bool keepPrecision, ReachabilityGraph::Condition given = {});

  /// Returns true once the graph is complete: it then excludes every open target that was not given up.
  bool explore(const Client& client, const Budget& budget);
  /// Refinement could not rule out a spurious path to it.
  [[nodiscard]] bool gaveUp(uint32_t target) const { return givenUp_.contains(target); }

  [[nodiscard]] const ReachabilityGraph* graph() const { return graph_.get(); }
  Domain& domain() { return *domain_; }
  [[nodiscard]] size_t refinements() const { return refinements_; }

 private:
  using NodeNumber = ReachabilityGraph::NodeNumber;
  bool findTarget(NodeNumber number, const Client& client, const Budget& budget);
  void checkPath(const Client& client, const Budget& budget);

  Workspace& workspace_;
  DomainMaker makeDomain_;
  std::unique_ptr<Domain> domain_;
  std::shared_ptr<Objective> objective_;
  std::unique_ptr<ReachabilityGraph> graph_;
  std::optional<PathCheck> check_;
  std::vector<NodeNumber> path_;
  uint32_t target_ = 0;
  std::set<uint32_t> givenUp_;
  unsigned precision_ = 0;
  size_t refinements_ = 0;
};

}  // namespace cohort::cfa
