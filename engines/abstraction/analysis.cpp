#include "engines/abstraction/analysis.hpp"

namespace cohort::cfa {

Analysis::Analysis(Workspace& workspace, DomainMaker makeDomain)
    : workspace_(workspace), makeDomain_(std::move(makeDomain)), domain_(makeDomain_()) {}

void Analysis::aimAt(std::shared_ptr<Objective> objective, bool keepGraph) {
  if (objective == objective_) return;
  if (objective_) domain_->changeTargets();
  ++precision_;
  objective_ = std::move(objective);
  givenUp_.clear();
  check_.reset();
  graph_ = keepGraph && graph_ && objective_->monitor() && graph_->objective().monitor()
               ? std::make_unique<ReachabilityGraph>(*graph_, objective_)
               : std::make_unique<ReachabilityGraph>(workspace_, objective_);
}

void Analysis::restart(bool keepPrecision, ReachabilityGraph::Condition given) {
  if (!keepPrecision) domain_ = makeDomain_();
  check_.reset();
  graph_ = std::make_unique<ReachabilityGraph>(workspace_, objective_, std::move(given));
}

/// Sets up the check of a path if the node has an abstract way to an open target.
bool Analysis::findTarget(NodeNumber number, const Client& client, const Budget& budget) {
  ReachabilityGraph& graph = *graph_;
  ReachabilityGraph::Node& node = graph[number];
  const std::vector<Move>& moves = graph.movesOf(node);
  std::vector<size_t> candidates;
  Clause any;
  for (size_t i = 0; i < moves.size(); ++i) {
    if (moves[i].exit || node.explored[i]) continue;
    node.explored[i] = !client.isOpen(moves[i].to);
    if (node.explored[i] || gaveUp(moves[i].to)) continue;
    candidates.push_back(i);
    any.push_back(moves[i].when);
  }
  GraphSolver& solver = workspace_.solverOf(node.block);
  if (any.empty() || !solver.satisfiable({&node.data, 1}, budget, any)) {
    for (const size_t i : candidates) node.explored[i] = true;
    return false;
  }
  Move move =
      moves[*std::find_if(candidates.begin(), candidates.end(), [&](size_t i) { return solver.value(moves[i].when); })];
  target_ = move.to;
  std::vector<PathCheck::Step> steps;
  path_.clear();
  for (NodeNumber at = number; at != none; move = graph[at].via, at = graph[at].parent) {
    steps.push_back({graph[at], move});
    path_.push_back(at);
  }
  std::reverse(steps.begin(), steps.end());
  std::reverse(path_.begin(), path_.end());
  check_.emplace(workspace_, steps, objective_->checkOf(target_));
  return true;
}

void Analysis::checkPath(const Client& client, const Budget& budget) {
  if (!client.isOpen(target_)) return;
  if (check_->isFeasible(budget)) {
    client.found(check_->inputs());
    if (client.isOpen(target_)) throw InternalError("a reachability graph gave a run that misses its target");
    return;
  }
  ++refinements_;
  precision_ += domain_->refine(check_->conditions());
  // If nothing on the path is older than the precision, building it again would give the same.
  const auto isOutdated = [&](NodeNumber number) { return (*graph_)[number].precision < precision_; };
  const auto pivot = path_.begin() + static_cast<ptrdiff_t>(check_->pivot());
  std::any_of(pivot, path_.end(), isOutdated) ? graph_->remove(*pivot) : void(givenUp_.insert(target_));
}

bool Analysis::explore(const Client& client, const Budget& budget) {
  ReachabilityGraph& graph = *graph_;
  while (!budget.spent()) {
    if (check_) checkPath(client, budget);
    check_.reset();
    const NodeNumber number = graph.next();
    if (number == none) return true;
    ReachabilityGraph::Node& node = graph[number];
    workspace_.refreshSolver(node.block);
    const Lit given = graph.givenAt(node);
    if (given != falseLit && !workspace_.solverOf(node.block).satisfiable(std::array{node.data, ~given}, budget))
      node.explored.assign(node.explored.size(), true);
    if (findTarget(number, client, budget)) continue;
    const std::vector<Move>& moves = graph.movesOf(node);
    for (size_t i = 0; i < moves.size(); ++i)
      if (moves[i].exit && !node.explored[i])
        graph.explore(number, i, domain_->successors(*objective_, node, moves[i], graph.knownAfter(moves[i]), budget),
                      precision_);
    graph.finish();
  }
  return false;
}

}  // namespace cohort::cfa
