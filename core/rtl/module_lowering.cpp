#include "core/rtl/module_lowering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/base/bytes.hpp"
#include "core/circuit/words.hpp"

namespace cohort {
namespace {

using LeafKind = Netlist::LeafKind;

/// Deeper chains are cut with an alias and finished later, which bounds the stack.
constexpr unsigned maxDepth = 1500;

bool isInstance(const rtlil::Cell& cell) { return cell.type.starts_with('\\') || cell.type.starts_with("$paramod"); }

bool isCheck(std::string_view type) {
  return type == "$check" || type == "$assert" || type == "$assume" || type == "$cover" || type == "$live" ||
         type == "$fair";
}

const rtlil::Bits& outputOf(const rtlil::Cell& cell) {
  if (cell.type.starts_with("$memrd")) return cell.port("DATA");
  return cell.port("Y").empty() ? cell.port("Q") : cell.port("Y");
}

}  // namespace

ModuleLowering::ModuleLowering(const rtlil::Module& module, std::string name, const DesignSource& source,
                               ChildLookup child, bool wrapsAddresses)
    : module_(module),
      name_(std::move(name)),
      source_(source),
      child_(std::move(child)),
      wrapsAddresses_(wrapsAddresses),
      drivers_(module.bitCount),
      values_(module.bitCount),
      declared_(module.bitCount),
      progress_(module.cells.size()) {}

void ModuleLowering::refuse(const Cell& cell, const std::string& cause) const {
  throw InputError(cell.line() ? source_.origin(cell.line()) : source_.locate(name_, {}), cause);
}

std::string ModuleLowering::nameOf(Bit bit) const {
  const rtlil::Wire& wire = module_.wireOf(bit);
  return fmt::format("{}[{}]", wire.name.substr(wire.name[0] == '\\'),
                     static_cast<int64_t>(bit - wire.first) + wire.offset);
}

void ModuleLowering::drive(Bit bit, Driver driver) {
  if (bit < rtlil::firstWireBit) return;
  const bool contested = drivers_[bit].kind != Driver::Kind::None;
  drivers_[bit] = contested ? Driver{Driver::Kind::Leaf} : driver;
  if (contested) values_[bit] = {net_.addLeaf({.kind = LeafKind::Contested, .name = nameOf(bit)})};
}

void ModuleLowering::driveWithLeaf(Bit bit, Netlist::Leaf leaf) {
  if (bit < rtlil::firstWireBit) return;
  leaf.name = nameOf(bit);
  values_[bit] = {net_.addLeaf(std::move(leaf))};
  drive(bit, {Driver::Kind::Leaf});
}

void ModuleLowering::declareInstance(const Cell& cell) {
  const Netlist& child = child_(cell.type);
  const auto instance = static_cast<uint32_t>(net_.instances.size());
  net_.instances.push_back({std::string(cell.name.substr(1)), std::string(cell.type), child.portLayout});
  uint32_t first = 0;
  for (const Netlist::Port& port : child.ports) {
    const rtlil::Bits& bits = cell.port(port.name);
    for (uint32_t i = 0; !port.isInput && i < bits.size() && i < port.width; ++i)
      driveWithLeaf(bits[i], {LeafKind::ChildOutput, first + i, instance});
    first += port.width;
  }
}

void ModuleLowering::connectInstance(const Cell& cell, Netlist::Instance& instance) {
  for (const Netlist::Port& port : child_(cell.type).ports) {
    const rtlil::Bits& bits = cell.port(port.name);
    for (size_t i = 0; i < port.width; ++i)
      instance.inputs.push_back(port.isInput && i < bits.size() ? read(bits[i]) : noLit);
  }
}

/// `read_slang` ties what nothing drives to x, or to 0 if it has two states, and an unconnected input to its default.
void ModuleLowering::connectBuffer(const Cell& cell) {
  const rtlil::Bits& from = cell.port("A");
  const rtlil::Bits& to = cell.port("Y");
  for (size_t i = 0; i < to.size(); ++i) {
    if (to[i] < rtlil::firstWireBit || from.at(i) == rtlil::unknown) continue;
    const rtlil::Wire& wire = module_.wireOf(to[i]);
    if (wire.direction != rtlil::PortDirection::Input && !wire.isAnyConst && !wire.isAnySeq)
      drive(to[i], {Driver::Kind::Bit, from[i]});
  }
}

void ModuleLowering::findDrivers() {
  for (const auto& [driven, driver] : module_.connections) drive(driven, {Driver::Kind::Bit, driver});
  for (uint32_t index = 0; index < module_.cells.size(); ++index) {
    const Cell& cell = module_.cells[index];
    if (isInstance(cell)) {
      if (source_.reader() == Reader::Slang)
        refuse(cell, fmt::format("{} is a black box; list it under \"free_outputs\" to leave its outputs free",
                                 cell.type.substr(1)));
      declareInstance(cell);
    } else if (cell.type == "$buf") {
      connectBuffer(cell);
    } else {
      for (const Bit bit : outputOf(cell)) drive(bit, {Driver::Kind::Cell, index});
    }
  }
}

Lit ModuleLowering::freeBit() {
  return net_.addLeaf({.kind = LeafKind::Free, .name = fmt::format("$x{}", freeBits_++)});
}

Lit ModuleLowering::undrivenValue(Bit bit) {
  const rtlil::Wire& wire = module_.wireOf(bit);
  if (wire.name.ends_with(firstStepWire)) return net_.addLeaf({LeafKind::FirstStep});
  if (wire.name.find(markPrefix) != std::string_view::npos) return falseLit;
  if (wire.isAnyConst) return addRegister(nameOf(bit), Init::Free);
  return net_.addLeaf({.kind = LeafKind::Free, .name = nameOf(bit)});
}

ModuleLowering::Value ModuleLowering::valueOf(Bit bit) {
  if (bit < rtlil::firstWireBit) return {Lit::constant(bit == 1), Lit::constant(bit != rtlil::unknown)};
  if (values_[bit].lit != noLit) return values_[bit];
  const Driver driver = drivers_[bit];
  if (driver.kind == Driver::Kind::None) return values_[bit] = {undrivenValue(bit)};
  const bool fromCell = driver.kind == Driver::Kind::Cell;
  if (depth_ >= maxDepth || (fromCell && progress_[driver.index] == Progress::Started)) {
    aliases_.emplace_back(net_.addLeaf({.kind = LeafKind::Alias, .name = nameOf(bit)}), bit);
    return {aliases_.back().first};
  }
  ++depth_;
  fromCell ? lowerCell(driver.index) : setOutput(bit, valueOf(driver.index));
  --depth_;
  return values_[bit];
}

void ModuleLowering::setOutput(Bit bit, Value value) {
  if (bit < rtlil::firstWireBit || values_[bit].lit != noLit) return;
  values_[bit] = value;
  // Every reader of a declared wire must see the same free value.
  if (declared_[bit]) read(bit);
}

Lit ModuleLowering::read(Bit bit) {
  const Value value = valueOf(bit);
  if (value.defined == trueLit) return value.lit;
  const Lit lit = net_.logic.makeMux(value.defined, value.lit, freeBit());
  if (bit >= rtlil::firstWireBit) values_[bit] = {lit};
  return lit;
}

Word ModuleLowering::read(const rtlil::Bits& bits) {
  Word word(bits.size());
  std::transform(bits.begin(), bits.end(), word.begin(), [&](Bit bit) { return read(bit); });
  return word;
}

Lit ModuleLowering::readPolar(const Cell& cell, const std::string& port) {
  return read(cell.port(port).at(0)) ^ !cell.number(port + "_POLARITY");
}

Lit ModuleLowering::readClock(const Cell& cell, const std::string& port) {
  const Bit bit = cell.port(port).at(0);
  const bool isStep = bit >= rtlil::firstWireBit &&
                      (module_.wireOf(bit).isGlobalClock || module_.wireOf(bit).name.ends_with(stepClock));
  return isStep ? noLit : readPolar(cell, port);
}

/// The cells that `read_slang` makes of variable indices.
bool ModuleLowering::lowerSelector(const Cell& cell) {
  if (cell.type != "$bmux" && cell.type != "$demux" && cell.type != "$bwmux") return false;
  const Word a = read(cell.port("A"));
  const Word index = read(cell.port("S"));
  const rtlil::Bits& output = cell.port("Y");
  Aig& aig = net_.logic;
  Word result;
  if (cell.type == "$bmux") {
    std::vector<Word> choices;
    for (size_t first = 0; first < a.size(); first += output.size()) choices.push_back(slice(a, first, output.size()));
    result = select(aig, std::move(choices), index);
  } else if (cell.type == "$demux") {
    for (uint64_t choice = 0; result.size() < output.size(); ++choice) {
      const Lit chosen = equalWords(aig, index, constantWord(choice, index.size()));
      for (const Lit bit : a) result.push_back(aig.makeAnd(chosen, bit));
    }
  } else {
    result = read(cell.port("B"));
    for (size_t bit = 0; bit < result.size(); ++bit) result[bit] = aig.makeMux(index[bit], result[bit], a[bit]);
  }
  for (size_t bit = 0; bit < output.size(); ++bit) setOutput(output[bit], {result[bit]});
  return true;
}

void ModuleLowering::lowerMultiplexer(const Cell& cell) {
  // With the case pragmas gone, `proc` makes a $pmux only of arms that exclude each other.
  const Word select = read(cell.port("S"));
  const bool alwaysSelected = std::count(select.begin(), select.end(), trueLit);
  const rtlil::Bits& output = cell.port("Y");
  Aig& aig = net_.logic;
  for (size_t bit = 0; bit < output.size(); ++bit) {
    Value result = alwaysSelected ? Value{falseLit, falseLit} : valueOf(cell.port("A")[bit]);
    for (size_t arm = 0; arm < select.size(); ++arm) {
      if (select[arm] == falseLit) continue;
      const Value chosen = valueOf(cell.port("B")[arm * output.size() + bit]);
      const Lit lit = result.defined == falseLit   ? chosen.lit
                      : chosen.defined == falseLit ? result.lit
                                                   : aig.makeMux(select[arm], chosen.lit, result.lit);
      result = {lit, aig.makeMux(select[arm], chosen.defined, result.defined)};
    }
    setOutput(output[bit], result);
  }
}

void ModuleLowering::lowerCell(uint32_t index) {
  const Cell& cell = module_.cells[index];
  progress_[index] = Progress::Started;
  if (cell.type == "$mux" || cell.type == "$pmux") {
    lowerMultiplexer(cell);
  } else if (!lowerStateOutput(cell) && !lowerSelector(cell)) {
    const auto comparesWithX = [&](const char* port) {
      return std::count(cell.port(port).begin(), cell.port(port).end(), rtlil::unknown);
    };
    if ((cell.type == "$eqx" || cell.type == "$nex") && (comparesWithX("A") || comparesWithX("B")))
      refuse(cell, "comparing with x or z is not supported: an unknown value is 0 or 1 here");
    const rtlil::Bits& output = cell.port("Y");
    OperatorCell operation{cell.type,
                           read(cell.port("A")),
                           read(cell.port("B")),
                           cell.number("A_SIGNED") != 0,
                           cell.number("B_SIGNED") != 0,
                           output.size()};
    seeThroughClockGate(operation);
    const auto result = lowerOperator(net_.logic, operation, [&] { return freeBit(); });
    if (!result) refuse(cell, fmt::format("this construct ({} in Yosys) is not supported", cell.type));
    for (size_t bit = 0; bit < output.size(); ++bit) setOutput(output[bit], {(*result)[bit]});
  }
  progress_[index] = Progress::Done;
}

Netlist ModuleLowering::run() {
  std::map<uint32_t, const rtlil::Wire*> ports;
  for (const rtlil::Wire& wire : module_.wires) {
    std::fill_n(declared_.begin() + wire.first, wire.width, wire.name[0] == '\\');
    if (wire.direction == rtlil::PortDirection::Inout)
      throw InputError(source_.locate(name_, wire.name.substr(1)), "inout ports are not supported");
    if (wire.direction != rtlil::PortDirection::None) ports[wire.portNumber] = &wire;
  }
  ByteWriter layout;
  rtlil::Bits portBits;
  for (const auto& [number, wire] : ports) {
    net_.ports.push_back(
        {std::string(wire->name.substr(1)), wire->width, wire->direction == rtlil::PortDirection::Input});
    layout.text(wire->name).number(wire->width).number(net_.ports.back().isInput).number(wire->isSigned);
    for (Bit bit = wire->first; bit < wire->first + wire->width; ++bit) {
      if (net_.ports.back().isInput) driveWithLeaf(bit, {LeafKind::InputPort, static_cast<uint32_t>(portBits.size())});
      portBits.push_back(bit);
    }
  }
  net_.portLayout = layout.digest().low;
  findDrivers();
  declareMemories();

  net_.portBits = read(portBits);
  for (const rtlil::Wire& wire : module_.wires) {
    if (wire.name[0] != '\\' || wire.name.find(markPrefix) != std::string_view::npos) continue;
    Signal signal{std::string(wire.name.substr(1))};
    for (Bit bit = wire.first; bit < wire.first + wire.width; ++bit) signal.bits.push_back(read(bit));
    net_.signals.push_back(std::move(signal));
  }
  size_t instance = 0;
  for (const Cell& cell : module_.cells) {
    if (isInstance(cell)) {
      connectInstance(cell, net_.instances[instance++]);
    } else if (isCheck(cell.type)) {
      lowerCheck(cell);
    } else if (cell.type.starts_with("$meminit")) {
      initialiseMemory(cell);
    } else if (outputOf(cell).empty() && cell.port("A").empty() && !cell.type.starts_with("$memwr") &&
               cell.type != "$print" && cell.type != "$scopeinfo" && !cell.type.starts_with("$spec")) {
      refuse(cell, fmt::format("this construct ({} in Yosys) is not supported", cell.type));
    }
  }
  lowerChecks();
  writeMemories();
  // Either kind of loose end may turn up more of both.
  while (!aliases_.empty() || !pendingStates_.empty()) {
    for (const auto& [alias, bit] : std::exchange(aliases_, {})) {
      const Lit lit = read(bit);
      net_.leaf(alias).lit = lit;
    }
    for (const Cell* cell : std::exchange(pendingStates_, {})) lowerNextState(*cell);
  }
  nameAnonymousRegisters();
  for (const auto& [name, value] : module_.parameters) net_.parameters.emplace_back(name, value);
  return std::move(net_);
}

}  // namespace cohort
