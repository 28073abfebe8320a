// An abstract reachability graph: a tree of regions, in which a successor is left out if the nodes at its block and
// automaton state cover it. Once every move of every node is explored, the nodes make an inductive invariant.
#pragma once
#include <deque>

#include "engines/abstraction/domain.hpp"

namespace cohort::cfa {

class ReachabilityGraph {
 public:
  using NodeNumber = uint32_t;
  using Address = std::pair<uint32_t, uint32_t>;  // a block and a state
  /// Sets of states from which no open target can be reached, and that lead only into each other.
  using Condition = std::map<Address, Lit>;

  struct Node : Region {
    NodeNumber parent = none;
    Move via;
    unsigned precision = 0;  // how often the domain had been refined when it was made
    std::vector<NodeNumber> children;
    std::vector<bool> explored;  // per move
    bool isQueued = false;
    bool isRemoved = false;
  };

  /// Starts with the root alone.
  ReachabilityGraph(Workspace& workspace, std::shared_ptr<Objective> objective, Condition given = {});
  /// Takes over all of `previous` that its automaton's simulation of the new one vouches for.
  ReachabilityGraph(const ReachabilityGraph& previous, std::shared_ptr<Objective> objective);

  [[nodiscard]] Objective& objective() const { return *objective_; }
  Node& operator[](NodeNumber number) { return nodes_[number]; }
  const std::vector<Move>& movesOf(const Node& node) const {
    return objective_->moves(workspace_, node.block, node.state);
  }
  [[nodiscard]] size_t size() const { return size_; }

  /// The node to work on, or `none`. It stays the next one until `finish`, or until it is removed.
  NodeNumber next();
  void finish();
  const Known& knownAfter(const Move& move) { return buckets_[{move.exit->block, move.to}]; }
  [[nodiscard]] Lit givenAt(const Region& region) const;
  /// Records that a move is explored, with the successors that are not covered.
  void explore(NodeNumber number, size_t move, std::span<const Lit> successors, unsigned precision);
  /// Removes a node and all below it. Whatever it covered is explored again.
  void remove(NodeNumber number);

  /// The part from which nothing unexplored can be reached.
  [[nodiscard]] Condition completelyExplored() const;
  /// All that the graph holds at an address, or was given there.
  [[nodiscard]] Lit statesAt(Address address) const;

 private:
  struct Bucket : Known {
    std::vector<NodeNumber> nodes;
    std::set<std::pair<NodeNumber, size_t>> entries;  // the explored moves that end here
  };
  NodeNumber add(Region region, NodeNumber parent, const Move& via, unsigned precision);
  void enqueue(NodeNumber number);

  Workspace& workspace_;
  std::shared_ptr<Objective> objective_;
  Condition given_;
  std::deque<Node> nodes_;
  std::map<Address, Bucket> buckets_;
  std::deque<NodeNumber> queue_;
  size_t size_ = 0;
};

}  // namespace cohort::cfa
