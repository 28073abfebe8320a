// Large-block encoding (Beyer, Cimatti, Griggio, Keremoglu and Sebastiani, 2009).
#pragma once
#include "core/program/automaton.hpp"

namespace cohort::cfa {

enum class BlockSize : uint8_t { Single, Large };

/// A loop-free part of the automaton with one way in: an edge of the summarised automaton for each way out.
struct Block {
  Location head = 0;
  std::string name;
  std::vector<Location> locations;  // the head first, each after all that lead to it
};

/// The first block is the start's. Locations without edges belong to none.
std::vector<Block> summarise(const Automaton& automaton, BlockSize size);

/// Names edges by where they stand in their functions and calls, which the other variants share.
class EdgeNames {
 public:
  explicit EdgeNames(const Automaton& automaton) : automaton_(automaton) {}
  std::string fresh(const Edge& edge, const std::string& suffix = {});

 private:
  const Automaton& automaton_;
  std::unordered_map<std::string, unsigned> uses_;
};

}  // namespace cohort::cfa
