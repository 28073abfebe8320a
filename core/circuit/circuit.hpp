// What every front end produces and every engine reads.
#pragma once
#include <memory>
#include <string>

#include "core/base/error.hpp"
#include "core/circuit/aig.hpp"

namespace cohort {

enum class Init : uint8_t { Zero, One, Free };

/// Names are unique in a circuit, and stay the same from variant to variant.
struct Input {
  Lit lit;
  std::string name;
};

struct Latch {
  Lit lit;
  Lit next;
  Init init = Init::Zero;
  std::string name;
};

struct Assumption {
  Lit lit;
  std::string name;
  SourcePosition position;
};

enum class PropertyKind : uint8_t { Assert, Cover, Live };

struct Claim;

struct Property {
  std::string name;
  PropertyKind kind = PropertyKind::Assert;
  Lit target;                  // true in a step that violates the assertion, or meets the cover
  Lit guard = trueLit;         // an assertion whose guard is never true is vacuous
  std::vector<Lit> recurring;  // Live: a fair run on which each is true infinitely often also violates it
  SourcePosition position;
  std::shared_ptr<const Claim> claim;  // of one in LTL: equal texts of operands mean equal values
};

/// A word to show in traces.
struct Signal {
  std::string name;
  Word bits;
};

/// How a test bench drives a hardware design. Known only together with the signals.
struct Pins {
  std::vector<std::string> inputs;  // of the top module; each is also a signal
  Lit stepClock = noLit;            // the input that rises from one step to the next, if there is just one
  std::vector<Lit> clocks;          // or else all the clocks, which change from step to step
};

struct ProgramModel;

class Circuit : public Aig {
 public:
  std::vector<Input> inputs;
  std::vector<Latch> latches;
  std::vector<Assumption> assumptions;  // hold in every step, up to and including a failing one
  std::vector<Assumption> fairness;     // hold infinitely often; they bind Live properties only
  std::vector<Property> properties;
  std::vector<Signal> signals;
  Pins pins;
  std::shared_ptr<const ProgramModel> program;  // for C: the control flow that the circuit was lowered from

  Lit addInput(std::string name) {
    inputs.push_back({addLeaf(static_cast<uint32_t>(inputs.size()) * 2), std::move(name)});
    return inputs.back().lit;
  }
  /// The latch keeps its value until `setNext` is called.
  Lit addLatch(std::string name, Init init) {
    const Lit lit = addLeaf(static_cast<uint32_t>(latches.size()) * 2 + 1);
    latches.push_back({lit, lit, init, std::move(name)});
    return lit;
  }
  void setNext(Lit latch, Lit next) { latches[leafIndex(latch.node())].next = next; }

  [[nodiscard]] bool isLatch(uint32_t node) const { return !isGate(node) && tag(node) % 2 == 1; }
  [[nodiscard]] bool isInput(uint32_t node) const { return node && !isGate(node) && tag(node) % 2 == 0; }
  /// The position of an input in `inputs`, or of a latch in `latches`.
  [[nodiscard]] uint32_t leafIndex(uint32_t node) const { return tag(node) / 2; }
  [[nodiscard]] const Latch& latchAt(uint32_t node) const { return latches[leafIndex(node)]; }
  [[nodiscard]] size_t gateCount() const { return size() - 1 - inputs.size() - latches.size(); }

  [[nodiscard]] std::vector<Lit> assumptionLits() const {
    std::vector<Lit> lits;
    lits.reserve(assumptions.size());
    for (const Assumption& assumption : assumptions) lits.push_back(assumption.lit);
    return lits;
  }
};

}  // namespace cohort
