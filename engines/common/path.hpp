#pragma once
#include <memory>

#include "engines/sat/lifter.hpp"

namespace cohort {

/// States on a path under construction. `link` is the step they were found from.
struct PathNode {
  LiftedStep step;
  std::shared_ptr<PathNode> link;
  uint32_t length = 0;   // links to the end of the chain
  uint32_t target = 0;   // IC3: the target that the chain ends in
  float difficulty = 0;  // IC3: recent attempts to block it
  Cube hidden;           // IC3 with localization: literals of invisible latches that the step relies on

  PathNode(LiftedStep found, std::shared_ptr<PathNode> from)
      : step(std::move(found)),
        link(std::move(from)),
        length(link ? link->length + 1 : 0),
        target(link ? link->target : 0) {}
  PathNode(const PathNode&) = delete;
  PathNode& operator=(const PathNode&) = delete;
  /// Chains get longer than the stack is deep.
  ~PathNode() {
    while (link && link.use_count() == 1) link = std::shared_ptr(std::move(link->link));
  }

  /// The inputs of this node and of each one down the chain.
  [[nodiscard]] std::vector<const Cube*> inputs() const {
    std::vector<const Cube*> all;
    for (const PathNode* node = this; node; node = node->link.get()) all.push_back(&node->step.inputs);
    return all;
  }
};

using Path = std::shared_ptr<PathNode>;

}  // namespace cohort
