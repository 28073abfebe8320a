// Turns one RTLIL module into a netlist. Cells are lowered on demand, operands first, so that constants propagate.
// module_lowering.cpp follows the wires; state_lowering.cpp has registers and memories, check_lowering.cpp assertions.
#pragma once
#include <functional>
#include <map>

#include "core/rtl/design_source.hpp"
#include "core/rtl/netlist.hpp"
#include "core/rtl/operators.hpp"
#include "core/rtl/rtlil.hpp"

namespace cohort {

class ModuleLowering {
 public:
  using ChildLookup = std::function<const Netlist&(std::string_view module)>;

  /// With `wrapsAddresses`, a memory ignores the bits of an address that are beyond its size.
  ModuleLowering(const rtlil::Module& module, std::string name, const DesignSource& source, ChildLookup child,
                 bool wrapsAddresses);
  Netlist run();

 private:
  using Bit = rtlil::Bit;
  using Cell = rtlil::Cell;

  /// `proc` fills the unselected inputs of nested multiplexers with x. Carrying "is defined" beside the value lets
  /// nearly all of those cancel, instead of each becoming a free input.
  struct Value {
    Lit lit = noLit;
    Lit defined = trueLit;
  };
  struct Driver {
    enum class Kind : uint8_t { None, Bit, Cell, Leaf } kind = Kind::None;
    uint32_t index = 0;
  };
  enum class Progress : uint8_t { Waiting, Started, Done };

  [[noreturn]] void refuse(const Cell& cell, const std::string& cause) const;
  [[nodiscard]] std::string nameOf(Bit bit) const;
  void drive(Bit bit, Driver driver);
  void driveWithLeaf(Bit bit, Netlist::Leaf leaf);
  void connectBuffer(const Cell& cell);
  void findDrivers();
  void declareInstance(const Cell& cell);
  void connectInstance(const Cell& cell, Netlist::Instance& instance);

  Value valueOf(Bit bit);
  Lit read(Bit bit);
  Word read(const rtlil::Bits& bits);
  Lit readPolar(const Cell& cell, const std::string& port);
  Lit readClock(const Cell& cell, const std::string& port);
  Lit freeBit();
  Lit undrivenValue(Bit bit);
  void setOutput(Bit bit, Value value);
  void lowerCell(uint32_t index);
  void lowerMultiplexer(const Cell& cell);
  bool lowerSelector(const Cell& cell);

  Lit addRegister(std::string name, Init init);
  Netlist::Register& registerOf(Lit lit) { return net_.registers[net_.leaf(lit).index]; }
  Word applyAsynchronous(const Cell& cell, Word value);
  void seeThroughClockGate(OperatorCell& gate) const;
  bool lowerStateOutput(const Cell& cell);
  void lowerNextState(const Cell& cell);
  void declareMemories();
  Word readAddress(const Cell& port, const rtlil::Memory& memory);
  Lit isAddress(const Word& address, int64_t index);
  Word readMemory(const Cell& cell);
  void initialiseMemory(const Cell& cell);
  void writeMemories();
  void nameAnonymousRegisters();

  [[nodiscard]] std::string_view findMarker(Bit condition) const;
  void applyTriggers(const Cell& cell, Netlist::Check& check);
  void lowerCheck(const Cell& cell);
  [[nodiscard]] std::pair<const Cell*, Bit> sampledBy(Bit bit) const;
  void lowerSampler(const rtlil::Wire& sampler);
  void addMonitorOf(const AssertionSite& site, const MonitorInputs& inputs, Netlist::Check check);
  void lowerChecks();

  const rtlil::Module& module_;
  std::string name_;
  const DesignSource& source_;
  ChildLookup child_;
  bool wrapsAddresses_;
  Netlist net_;
  std::vector<Driver> drivers_;
  std::vector<Value> values_;
  std::vector<bool> declared_;  // per bit, whether its wire has a name in the source
  std::vector<Progress> progress_;
  std::vector<std::pair<Lit, Bit>> aliases_;
  std::map<const Cell*, Word> stateOf_;
  std::vector<const Cell*> pendingStates_;  // their outputs are lowered, their next states not yet
  std::map<std::string, std::pair<const rtlil::Memory*, std::vector<Word>>, std::less<>> memories_;
  std::vector<Netlist::Check> conditions_;            // under which temporal assertions in always blocks start
  std::map<std::pair<Lit, Lit>, Lit> closedLatches_;  // by output and what closes it: the value then
  unsigned depth_ = 0;
  unsigned freeBits_ = 0;
};

}  // namespace cohort
