// Registers, latches and memories. An asynchronous reset or load acts in the step in which it is active, and lasts
// into the next; an open latch is transparent in the same step.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "core/circuit/words.hpp"
#include "core/rtl/module_lowering.hpp"

namespace cohort {
namespace {

using LeafKind = Netlist::LeafKind;

constexpr uint64_t maxMemoryBits = 1 << 20;

Init initOf(rtlil::Bit bit) { return bit == 0 ? Init::Zero : bit == 1 ? Init::One : Init::Free; }

/// MEMID is a quoted name, with its backslash doubled.
std::string_view memoryName(const rtlil::Cell& cell) {
  const std::string_view id = cell.parameter("MEMID");
  const size_t start = id.starts_with("\"\\\\") ? 2 : 1;
  return id.substr(start, id.size() - start - 1);
}

}  // namespace

Lit ModuleLowering::addRegister(std::string name, Init init) {
  const Lit lit =
      net_.addLeaf({LeafKind::Register, static_cast<uint32_t>(net_.registers.size()), 0, {}, std::move(name)});
  net_.registers.push_back({lit, noLit, init});
  return lit;
}

Word ModuleLowering::applyAsynchronous(const Cell& cell, Word value) {
  Aig& aig = net_.logic;
  const auto overrideWith = [&](const std::string& control, const rtlil::Bits& bits) {
    const Lit active = readPolar(cell, control);
    return muxWords(aig, active, read(bits), value);
  };
  if (cell.type == "$adff") return overrideWith("ARST", rtlil::parseConstant(cell.parameter("ARST_VALUE")));
  if (cell.type == "$aldff") return overrideWith("ALOAD", cell.port("AD"));
  if (cell.type == "$dlatch") return overrideWith("EN", cell.port("D"));
  for (size_t bit = 0; cell.type == "$dffsr" && bit < value.size(); ++bit) {
    value[bit] = aig.makeOr(value[bit], read(cell.port("SET")[bit]) ^ !cell.number("SET_POLARITY"));
    value[bit] = aig.makeAnd(value[bit], ~read(cell.port("CLR")[bit]) ^ !cell.number("CLR_POLARITY"));
  }
  return value;
}

/// A clock gate only passes its latch on while that is closed. Reading the stored value instead keeps the enable out of
/// the clock's logic, where it would make a loop if it comes from a register on the gated clock.
void ModuleLowering::seeThroughClockGate(OperatorCell& gate) const {
  const bool isOr = gate.type == "$or" || gate.type == "$logic_or";
  if (closedLatches_.empty() || gate.a.size() != 1 || gate.b.size() != 1 ||
      !(isOr || gate.type == "$and" || gate.type == "$logic_and"))
    return;
  for (const auto& [latch, clock] : {std::tie(gate.a[0], gate.b[0]), std::tie(gate.b[0], gate.a[0])})
    for (const bool inverted : {false, true})
      if (const auto found = closedLatches_.find({latch ^ inverted, clock ^ isOr}); found != closedLatches_.end())
        latch = found->second ^ inverted;
}

bool ModuleLowering::lowerStateOutput(const Cell& cell) {
  const std::string_view type = cell.type;
  const bool isRegister =
      type == "$dff" || type == "$adff" || type == "$aldff" || type == "$dffsr" || type == "$dlatch" || type == "$ff";
  const rtlil::Bits& output = cell.port(isRegister ? "Q" : type.starts_with("$memrd") ? "DATA" : "Y");
  Word value;
  if (isRegister) {
    rtlil::Bits init;
    const rtlil::Wire* current = nullptr;
    for (const Bit bit : output) {
      const rtlil::Wire& wire = module_.wireOf(bit);
      if (std::exchange(current, &wire) != &wire)
        init = wire.init.empty() ? rtlil::Bits{} : rtlil::parseConstant(wire.init);
      const size_t position = bit - wire.first;
      value.push_back(
          addRegister(declared_[bit] ? nameOf(bit) : "", position < init.size() ? initOf(init[position]) : Init::Free));
    }
    stateOf_[&cell] = value;
    pendingStates_.push_back(&cell);
    value = applyAsynchronous(cell, value);
    for (size_t bit = 0; bit < value.size(); ++bit) {
      Netlist::Register& state = registerOf(stateOf_[&cell][bit]);
      if (value[bit] != stateOf_[&cell][bit]) (type == "$dlatch" ? state.next : state.kept) = value[bit];
      if (type == "$dlatch") closedLatches_[{value[bit], ~readPolar(cell, "EN")}] = stateOf_[&cell][bit];
    }
  } else if (type == "$anyconst" || type == "$anyseq") {
    for (const Bit bit : output) {
      const auto isCopy = [&](const auto& connection) {
        return connection.second == bit && declared_[connection.first];
      };
      const auto copy = std::find_if(module_.connections.begin(), module_.connections.end(), isCopy);
      const std::string name =
          copy == module_.connections.end() ? fmt::format("$any{}", freeBits_++) : nameOf(copy->first);
      value.push_back(type == "$anyconst" ? addRegister(name, Init::Free)
                                          : net_.addLeaf({.kind = LeafKind::Free, .name = name}));
    }
  } else if (type == "$initstate") {
    value = {net_.addLeaf({LeafKind::FirstStep})};
  } else if (type.starts_with("$memrd")) {
    value = readMemory(cell);
  } else {
    return false;
  }
  for (size_t bit = 0; bit < output.size(); ++bit) setOutput(output[bit], {value[bit]});
  return true;
}

void ModuleLowering::lowerNextState(const Cell& cell) {
  if (cell.type == "$dlatch") return;
  const Word next = applyAsynchronous(cell, read(cell.port("D")));
  const Lit clock = cell.type == "$ff" ? noLit : readClock(cell, "CLK");
  const bool isOnStepClock = clock == noLit && cell.type != "$ff" && !module_.wireOf(cell.port("CLK")[0]).isGlobalClock;
  for (size_t bit = 0; bit < next.size(); ++bit) {
    Netlist::Register& state = registerOf(stateOf_[&cell][bit]);
    state = {next[bit], clock, state.init, clock == noLit && !isOnStepClock, state.kept};
  }
}

void ModuleLowering::declareMemories() {
  for (const rtlil::Memory& memory : module_.memories) {
    if (uint64_t{memory.size} * memory.width > maxMemoryBits)
      throw InputError(source_.locate(name_, memory.name.substr(1)), "the memory is past the limit of 2^20 bits");
    auto& [declaration, words] = memories_[std::string(memory.name)];
    declaration = &memory;
    words.resize(memory.size);
    for (size_t index = 0; index < words.size(); ++index) {
      const std::string name =
          fmt::format("{}[{}]", memory.name.substr(1), static_cast<int64_t>(index) + memory.offset);
      for (size_t bit = 0; bit < memory.width; ++bit)
        words[index].push_back(addRegister(fmt::format("{}[{}]", name, bit), Init::Free));
      net_.signals.push_back({name, words[index]});
    }
  }
}

Word ModuleLowering::readAddress(const Cell& port, const rtlil::Memory& memory) {
  Word address = read(port.port("ADDR"));
  const size_t needed = std::bit_width(uint64_t{memory.size} + std::max(memory.offset, 0) - 1);
  if (wrapsAddresses_ && memory.offset >= 0 && address.size() > needed) address.resize(needed);
  return address;
}

Lit ModuleLowering::isAddress(const Word& address, int64_t index) {
  if (index >= 0 && address.size() < 63 && index >> address.size()) return falseLit;
  return equalWords(net_.logic, address, resized(constantWord(index, 64), address.size(), true));
}

Word ModuleLowering::readMemory(const Cell& cell) {
  if (cell.number("CLK_ENABLE")) refuse(cell, "clocked memory read ports are not supported");
  const auto& [memory, words] = memories_.at(std::string(memoryName(cell)));
  Aig& aig = net_.logic;
  const Word address = readAddress(cell, *memory);
  const size_t width = memory->offset < 0 ? address.size() : std::max<size_t>(address.size(), 32) + 1;
  const Word index =
      subtract(aig, resized(address, width, false), resized(constantWord(int64_t{memory->offset}, 64), width, true));
  const Lit inside = lessThan(aig, resized(index, width + 32, false), constantWord(words.size(), width + 32), false);
  return freeWhen(aig, ~inside, select(aig, words, index), [&] { return freeBit(); });
}

void ModuleLowering::initialiseMemory(const Cell& cell) {
  const auto& [memory, words] = memories_.at(std::string(memoryName(cell)));
  const auto address = constantValue(read(cell.port("ADDR")));
  const Word enabled = cell.port("EN").empty() ? Word(memory->width, trueLit) : read(cell.port("EN"));
  const rtlil::Bits& data = cell.port("DATA");
  for (size_t i = 0; i < data.size(); ++i) {
    const Value value = valueOf(data[i]);
    const Lit written = enabled[i % memory->width];
    if (!address || !value.lit.isConstant() || !value.defined.isConstant() || !written.isConstant())
      refuse(cell, "a memory's initial contents must be constant");
    const uint32_t index = static_cast<uint32_t>(*address + i / memory->width) - memory->offset;
    if (index >= words.size() || written == falseLit) continue;
    registerOf(words[index][i % memory->width]).init =
        initOf(value.defined == trueLit ? value.lit.code : rtlil::unknown);
  }
}

void ModuleLowering::writeMemories() {
  std::vector<const Cell*> ports;
  for (const Cell& cell : module_.cells)
    if (cell.type.starts_with("$memwr")) ports.push_back(&cell);
  std::stable_sort(ports.begin(), ports.end(),
                   [](const Cell* a, const Cell* b) { return a->number("PORTID") < b->number("PORTID"); });
  Aig& aig = net_.logic;
  std::map<uint32_t, std::vector<std::pair<uint32_t, Lit>>> writers;  // per memory bit: port, and when it writes
  for (const Cell* port : ports) {
    if (!port->number("CLK_ENABLE")) refuse(*port, "a memory written without a clock is not supported");
    const auto& [memory, words] = memories_.at(std::string(memoryName(*port)));
    const Word enabled = read(port->port("EN"));
    const Word address = readAddress(*port, *memory);
    const Word data = read(port->port("DATA"));
    const Lit clock = readClock(*port, "CLK");
    const rtlil::Bits overrides = rtlil::parseConstant(port->parameter("PRIORITY_MASK"));
    for (size_t index = 0; index < words.size(); ++index) {
      const Lit addressed = isAddress(address, static_cast<int64_t>(index) + memory->offset);
      for (size_t bit = 0; bit < data.size() && addressed != falseLit; ++bit) {
        const Lit writes = aig.makeAnd(addressed, enabled[bit]);
        auto& earlier = writers[words[index][bit].node()];
        // Writes from different always blocks race.
        Lit races = falseLit;
        for (const auto& [other, alsoWrites] : earlier)
          if (other >= overrides.size() || overrides[other] != 1) races = aig.makeOr(races, alsoWrites);
        earlier.emplace_back(port->number("PORTID"), writes);
        const Lit before = registerOf(words[index][bit]).next;
        const Lit written =
            races == falseLit ? data[bit] : aig.makeMux(aig.makeAnd(races, freeBit()), before, data[bit]);
        Netlist::Register& state = registerOf(words[index][bit]);
        if (state.clock != noLit && state.clock != clock)
          refuse(*port, "a memory written on two clocks is not supported");
        state = {aig.makeMux(writes, written, before), clock, state.init, clock == noLit};
      }
    }
  }
}

/// Registers such as those of $past have no name that survives an edit, so they are named by the logic they sample.
void ModuleLowering::nameAnonymousRegisters() {
  std::vector<Netlist::Leaf*> anonymous;
  for (Netlist::Leaf& leaf : net_.leaves)
    if (leaf.kind == LeafKind::Register && leaf.name.empty()) anonymous.push_back(&leaf);
  const Aig& aig = net_.logic;
  std::vector<uint64_t> hashes(aig.size());
  const auto hashOf = [&](Lit lit) { return mix(hashes[lit.node()], lit.negated()); };
  // The second round tells the stages of a deeper $past apart.
  for (int round = 0; round < 2 && !anonymous.empty(); ++round) {
    for (uint32_t node = 1; node < aig.size(); ++node)
      hashes[node] = aig.isGate(node) ? hashOf(aig.gate(node).left) + hashOf(aig.gate(node).right)
                                      : hash64(net_.leaves[aig.tag(node)].name);
    std::map<uint64_t, unsigned> copies;
    for (Netlist::Leaf* leaf : anonymous) {
      const uint64_t hash = hashOf(net_.registers[leaf->index].next) >> 24;
      leaf->name = fmt::format("$past_{:010x}_{}", hash, copies[hash]++);
    }
  }
}

}  // namespace cohort
