// The three rules reach their fixed point in one pass over the locations in reverse postorder.
//   Error sink: a failure leads to the end of the run, so nothing follows it in any block.
//   Choice: the edges from one block to a location are one edge.
//   Sequence: a location that this leaves with one incoming edge joins the block of that edge.
#include "core/program/blocks.hpp"

namespace cohort::cfa {

std::string EdgeNames::fresh(const Edge& edge, const std::string& suffix) {
  const std::string name = automaton_.contexts[edge.context].path + "+" + std::to_string(edge.line) + suffix;
  const unsigned uses = ++uses_[name];
  return uses == 1 ? name : name + "#" + std::to_string(uses);
}

std::vector<Block> summarise(const Automaton& automaton, BlockSize size) {
  constexpr uint32_t several = none - 1;
  std::vector<uint32_t> enteredFrom(automaton.locationCount(), none);
  enteredFrom[Automaton::start] = several;
  // A step that the source does not show stays with the one before it.
  for (const Edge& edge : automaton.edges)
    if (edge.to <= edge.from || (size == BlockSize::Single && edge.site != none)) enteredFrom[edge.to] = several;
  std::vector<Block> blocks;
  EdgeNames names(automaton);
  for (Location location = 0; location < automaton.locationCount(); ++location) {
    const std::span<const Edge> edges = automaton.edgesFrom(location);
    if (edges.empty() && location != Automaton::start) continue;
    uint32_t block = enteredFrom[location];
    if (block == several) {
      block = static_cast<uint32_t>(blocks.size());
      blocks.push_back({location, block ? "@" + names.fresh(edges[0]) : "@start"});
    }
    blocks[block].locations.push_back(location);
    for (const Edge& edge : edges)
      enteredFrom[edge.to] = enteredFrom[edge.to] == none || enteredFrom[edge.to] == block ? block : several;
  }
  return blocks;
}

}  // namespace cohort::cfa
