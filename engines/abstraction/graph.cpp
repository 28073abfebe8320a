#include "engines/abstraction/graph.hpp"

#include <utility>

namespace cohort::cfa {

ReachabilityGraph::ReachabilityGraph(Workspace& workspace, std::shared_ptr<Objective> objective, Condition given)
    : workspace_(workspace), objective_(std::move(objective)), given_(std::move(given)) {
  Cube zero;
  workspace.model.blocks[0].live.forEach([&](VariableId id) {
    for (const Lit bit : workspace.model.latches[id]) zero.push_back(~bit);
  });
  add({0, 0, workspace.graph.makeAll(zero)}, none, {}, 0);
}

// A move in which no transition of X takes part has the same condition under both automata, so equal literals tell
// which moves are inherited.
ReachabilityGraph::ReachabilityGraph(const ReachabilityGraph& previous, std::shared_ptr<Objective> objective)
    : ReachabilityGraph(previous.workspace_, std::move(objective)) {
  const SimulationModuloX simulation(previous.objective_->monitor()->automaton(), objective_->monitor()->automaton());
  std::vector<NodeNumber> originals{0};
  std::vector<std::pair<NodeNumber, size_t>> inherited;
  for (NodeNumber number = 0; number < nodes_.size(); ++number) {
    const Node& original = previous.nodes_[originals[number]];
    if (original.explored.empty()) continue;
    const std::vector<Move>& earlier = previous.movesOf(original);
    const std::vector<Move>& moves = movesOf(nodes_[number]);
    nodes_[number].explored.resize(moves.size());
    for (size_t i = 0; i < moves.size(); ++i) {
      if (!moves[i].exit) continue;
      const Move twin{moves[i].exit, simulation.partners[moves[i].to], moves[i].when};
      const size_t index = std::find(earlier.begin(), earlier.end(), twin) - earlier.begin();
      if (index < earlier.size() && original.explored[index]) inherited.emplace_back(number, i);
      for (const NodeNumber child : original.children) {
        const Node& model = previous.nodes_[child];
        if (model.isRemoved || model.via != twin) continue;
        add({model.block, moves[i].to, model.data}, number, moves[i], model.precision);
        originals.push_back(child);
      }
    }
  }
  // A move stays explored only if all the nodes that may have covered its successors came along.
  for (const auto& [number, index] : inherited) {
    const Move& move = movesOf(nodes_[number])[index];
    const auto found = previous.buckets_.find({move.exit->block, simulation.partners[move.to]});
    if (found->second.members == knownAfter(move).members) explore(number, index, {}, 0);
  }
}

void ReachabilityGraph::enqueue(NodeNumber number) {
  if (!nodes_[number].isQueued) queue_.push_back(number);
  nodes_[number].isQueued = true;
}

ReachabilityGraph::NodeNumber ReachabilityGraph::add(Region region, NodeNumber parent, const Move& via,
                                                     unsigned precision) {
  const auto number = static_cast<NodeNumber>(nodes_.size());
  nodes_.push_back({region, parent, via, precision});
  if (parent != none) nodes_[parent].children.push_back(number);
  Bucket& bucket = buckets_[{region.block, region.state}];
  bucket.nodes.push_back(number);
  bucket.members.insert(region.data);
  bucket.any = workspace_.graph.makeOr(bucket.any, region.data);
  enqueue(number);
  ++size_;
  return number;
}

ReachabilityGraph::NodeNumber ReachabilityGraph::next() {
  while (!queue_.empty() && nodes_[queue_.front()].isRemoved) queue_.pop_front();
  if (queue_.empty()) return none;
  Node& node = nodes_[queue_.front()];
  node.explored.resize(movesOf(node).size());
  return queue_.front();
}

void ReachabilityGraph::finish() {
  nodes_[queue_.front()].isQueued = false;
  queue_.pop_front();
}

Lit ReachabilityGraph::givenAt(const Region& region) const {
  const auto found = given_.find({region.block, region.state});
  return found == given_.end() ? falseLit : found->second;
}

Lit ReachabilityGraph::statesAt(Address address) const {
  const auto found = buckets_.find(address);
  return workspace_.graph.makeOr(givenAt({address.first, address.second}),
                                 found == buckets_.end() ? falseLit : found->second.any);
}

void ReachabilityGraph::explore(NodeNumber number, size_t index, std::span<const Lit> successors, unsigned precision) {
  const Move& move = movesOf(nodes_[number])[index];
  for (const Lit data : successors) add({move.exit->block, move.to, data}, number, move, precision);
  buckets_[{move.exit->block, move.to}].entries.emplace(number, index);
  nodes_[number].explored[index] = true;
}

void ReachabilityGraph::remove(NodeNumber number) {
  std::set<Address> thinned;
  for (std::vector<NodeNumber> pending{number}; !pending.empty();) {
    Node& node = nodes_[pending.back()];
    pending.pop_back();
    if (node.isRemoved) continue;
    node.isRemoved = true;
    --size_;
    thinned.emplace(node.block, node.state);
    pending.insert(pending.end(), node.children.begin(), node.children.end());
  }
  for (const Address& address : thinned) {
    const Bucket old = std::exchange(buckets_[address], {});
    Bucket& bucket = buckets_[address];
    for (const NodeNumber kept : old.nodes) {
      if (nodes_[kept].isRemoved) continue;
      bucket.nodes.push_back(kept);
      bucket.members.insert(nodes_[kept].data);
      bucket.any = workspace_.graph.makeOr(bucket.any, nodes_[kept].data);
    }
    for (const auto& [source, move] : old.entries) {
      nodes_[source].explored[move] = false;
      enqueue(source);
    }
  }
}

ReachabilityGraph::Condition ReachabilityGraph::completelyExplored() const {
  std::set<Address> open;
  std::vector<Address> pending;
  const auto spoil = [&](const Node& node) {
    if (!node.isRemoved && open.emplace(node.block, node.state).second) pending.emplace_back(node.block, node.state);
  };
  for (const Node& node : nodes_)
    if (node.isQueued || std::count(node.explored.begin(), node.explored.end(), false)) spoil(node);
  while (!pending.empty()) {
    const Bucket& bucket = buckets_.at(pending.back());
    pending.pop_back();
    for (const auto& [source, move] : bucket.entries) spoil(nodes_[source]);
  }
  Condition complete = given_;
  for (const auto& [address, bucket] : buckets_) {
    if (open.contains(address)) continue;
    Lit& states = complete.try_emplace(address, falseLit).first->second;
    states = workspace_.graph.makeOr(states, bucket.any);
  }
  return complete;
}

}  // namespace cohort::cfa
