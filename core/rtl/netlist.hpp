// One module with its parameters fixed, bit-blasted once and then copied into every variant that has an instance of it.
#pragma once
#include "core/circuit/circuit.hpp"

namespace cohort {

struct Netlist {
  enum class LeafKind : uint8_t {
    Alias,        // stands for `lit`, which was not built yet when it was needed
    InputPort,    // bit `index` of the ports
    ChildOutput,  // bit `index` of the ports of instance `child`
    Register,     // `registers[index]`
    Free,         // any value, in every step
    FirstStep,
    Contested  // has two drivers
  };
  struct Leaf {
    LeafKind kind;
    uint32_t index = 0;
    uint32_t child = 0;
    Lit lit;
    std::string name;
  };
  /// A clock is a literal that rises at the active edge; `noLit` where there is none.
  struct Register {
    Lit next;
    Lit clock = noLit;
    Init init = Init::Free;
    bool onGlobalClock = false;
    Lit kept = noLit;  // what it keeps between edges, if an asynchronous reset can make that differ from its value
  };
  enum class CheckKind : uint8_t { Assert, Assume, Cover, Live, Fair };
  struct Check {
    CheckKind kind;
    uint64_t site;      // the number of the assertion
    std::string scope;  // of a copy made by a loop, with a final dot
    Lit target;         // it is violated, covered or fair
    Lit guard = trueLit;
    Lit clock = noLit;  // samples the target and the guard
    Lit recurring = noLit;
    bool countsSteps = false;  // it speaks of clock cycles but names no clock
  };
  struct Port {
    std::string name;
    uint32_t width;
    bool isInput;
  };
  struct Instance {
    std::string name;
    std::string module;
    uint64_t portLayout;
    std::vector<Lit> inputs;  // per port bit; noLit for outputs and where nothing is connected
  };

  Aig logic;  // a leaf's tag is its index in `leaves`
  std::vector<Leaf> leaves;
  std::vector<Register> registers;
  std::vector<Check> checks;
  std::vector<Port> ports;
  uint64_t portLayout = 0;    // a hash of all that a parent's wiring depends on
  std::vector<Lit> portBits;  // the ports in a row
  std::vector<Instance> instances;
  std::vector<Signal> signals;
  std::vector<std::pair<std::string, std::string>> parameters;  // effective values, as RTLIL constants

  Lit addLeaf(Leaf leaf) {
    leaves.push_back(std::move(leaf));
    return logic.addLeaf(static_cast<uint32_t>(leaves.size() - 1));
  }
  Leaf& leaf(Lit lit) { return leaves[logic.tag(lit.node())]; }
};

/// Leaves out the gates that nothing reads.
std::string encodeNetlist(const Netlist& netlist);
/// Throws MalformedBytes.
Netlist decodeNetlist(std::string_view bytes);

}  // namespace cohort
