// Assertions, assumptions and covers. A clocked one counts in the step it samples. Newer Yosys gives a $check cell
// with its triggers; 0.23 gives a cell behind sampling registers, which are looked through. A temporal one gets
// its monitor here, where its operands and bounds are known.
#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/text.hpp"
#include "core/circuit/cone.hpp"
#include "core/circuit/words.hpp"
#include "core/rtl/module_lowering.hpp"

namespace cohort {
namespace {

/// "\g[1].$for_loop$2[0]." becomes "g[1].for[0].": Yosys numbers unnamed blocks by a counter that edits shift.
std::string readableScope(std::string_view scope) {
  std::string readable;
  for (std::string_view part : split(scope.substr(scope.starts_with('\\')), '.')) {
    const size_t index = part.find('[');
    const bool generated = part.find('$') != std::string_view::npos;
    if (part.empty() || (generated && index == std::string_view::npos)) continue;
    readable += (generated ? "for" + std::string(part.substr(index)) : std::string(part)) + ".";
  }
  return readable;
}

uint64_t siteNumber(std::string_view mark) {
  return leadingNumber(mark.substr(mark.find(markPrefix) + markPrefix.size()));
}

std::string scopeOf(std::string_view mark) { return readableScope(mark.substr(0, mark.find(markPrefix))); }

/// Whether the wire is an assertion's, and of this kind.
bool isMarked(std::string_view name, char suffix) {
  return name.ends_with(suffix) && name.substr(name.find_last_of(".\\") + 1).starts_with(markPrefix);
}

Netlist::CheckKind kindOf(Role role) {
  using Kind = Netlist::CheckKind;
  return role == Role::Assert ? Kind::Assert : role == Role::Assume ? Kind::Assume : Kind::Cover;
}

}  // namespace

std::string_view ModuleLowering::findMarker(Bit condition) const {
  std::vector<Bit> pending{condition};
  std::set<Bit> seen;
  for (size_t next = 0; next < pending.size(); ++next) {
    const Bit bit = pending[next];
    if (bit < rtlil::firstWireBit || !seen.insert(bit).second) continue;
    if (const std::string_view name = module_.wireOf(bit).name; isMarked(name, markerSuffix)) return name;
    if (drivers_[bit].kind == Driver::Kind::Bit) pending.push_back(drivers_[bit].index);
    if (drivers_[bit].kind != Driver::Kind::Cell) continue;
    for (const char* port : {"A", "B", "D"}) {
      const rtlil::Bits& bits = module_.cells[drivers_[bit].index].port(port);
      pending.insert(pending.end(), bits.begin(), bits.end());
    }
  }
  return {};
}

void ModuleLowering::applyTriggers(const Cell& cell, Netlist::Check& check) {
  const rtlil::Bits& events = cell.port("TRG");
  if (events.size() == 1 && events[0] >= rtlil::firstWireBit && module_.wireOf(events[0]).isGlobalClock) return;
  Word triggers = read(events);
  if (triggers.empty()) check.guard = net_.logic.makeAnd(check.guard, net_.addLeaf({Netlist::LeafKind::FirstStep}));
  for (size_t i = 0; i < triggers.size(); ++i) triggers[i] = triggers[i] ^ !(cell.number("TRG_POLARITY") >> i & 1);
  if (triggers.size() == 1) check.clock = triggers[0];
  if (triggers.size() <= 1) return;
  // `proc` has cut the reset branch out of the block, along with the condition that leads past it.
  for (const Cell& other : module_.cells)
    if ((other.type == "$adff" || other.type == "$aldff") && std::erase(triggers, readPolar(other, "CLK")))
      check.clock = readPolar(other, "CLK");
  if (check.clock == noLit || check.guard == falseLit)
    refuse(cell,
           "an assertion in this part of a block with an asynchronous reset is not supported; give it its own block");
  check.guard = net_.logic.makeAnd(check.guard, ~net_.logic.makeAny(triggers));
}

void ModuleLowering::lowerCheck(const Cell& cell) {
  const bool labelled = cell.name.find(markPrefix) != std::string_view::npos;
  const std::string_view mark = labelled ? cell.name : findMarker(cell.port("A").at(0));
  if (mark.empty()) refuse(cell, "an assertion outside a module is not supported");
  const AssertionSite& site = source_.sites().at(siteNumber(mark));
  Netlist::Check check{kindOf(site.role), siteNumber(mark), scopeOf(mark)};

  const auto sampled = [&](const char* port) {
    const Bit bit = cell.port(port).at(0);
    if (bit < rtlil::firstWireBit || !module_.wireOf(bit).name.starts_with("$formal$") ||
        drivers_[bit].kind != Driver::Kind::Cell)
      return read(bit);
    const Cell& sampler = module_.cells[drivers_[bit].index];
    if (sampler.type != "$ff" && sampler.port("CLK").empty()) return read(bit);
    if (sampler.type != "$ff") check.clock = readClock(sampler, "CLK");
    return applyAsynchronous(sampler, read(sampler.port("D"))).at(0);
  };
  check.guard = sampled("EN");
  const Lit condition = sampled("A");
  if (cell.number("TRG_ENABLE")) applyTriggers(cell, check);
  check.target = net_.logic.makeAnd(check.guard, condition ^ (site.role != Role::Cover));
  (site.claim ? conditions_ : net_.checks).push_back(std::move(check));
}

/// The flip-flop that drives a bit, and its input for that bit.
std::pair<const rtlil::Cell*, rtlil::Bit> ModuleLowering::sampledBy(Bit bit) const {
  while (drivers_[bit].kind == Driver::Kind::Bit) bit = drivers_[bit].index;
  if (drivers_[bit].kind != Driver::Kind::Cell) throw InternalError("Yosys made no register of a sampler");
  const Cell& cell = module_.cells[drivers_[bit].index];
  const rtlil::Bits& outputs = cell.port("Q");
  return {&cell, cell.port("D").at(std::find(outputs.begin(), outputs.end(), bit) - outputs.begin())};
}

void ModuleLowering::lowerSampler(const rtlil::Wire& sampler) {
  const AssertionSite& site = source_.sites().at(siteNumber(sampler.name));
  const Claim& claim = *site.claim;
  Netlist::Check check{kindOf(site.role), siteNumber(sampler.name), scopeOf(sampler.name)};
  const Cell& flipFlop = *sampledBy(sampler.first).first;
  if (flipFlop.type != "$ff") check.clock = readClock(flipFlop, "CLK");
  Word values;
  for (Bit bit = sampler.first; bit < sampler.first + sampler.width; ++bit)
    values.push_back(read(sampledBy(bit).second));

  MonitorInputs inputs{slice(values, 0, claim.operands.size())};
  inputs.disabled = values[claim.operands.size()];
  size_t next = claim.operands.size() + 1;
  for (const Tokens& bound : claim.bounds) {
    std::optional<uint64_t> value = plainBound(bound);
    if (!value) value = constantValue(slice(values, std::exchange(next, next + boundBits), boundBits));
    if (!value) throw InputError(site.position, "the bound '" + textOf(bound) + "' is not a constant");
    inputs.bounds.push_back(static_cast<int64_t>(*value));
  }
  if (site.isConditional) {
    const auto condition = std::ranges::find_if(conditions_, [&](const Netlist::Check& other) {
      return other.site == check.site && other.scope.starts_with(check.scope);
    });
    inputs.enabled = condition == conditions_.end() ? falseLit : condition->guard;
    if (condition != conditions_.end() && condition->clock != noLit && condition->clock != check.clock)
      throw InputError(site.position, "the property has another clock than its always block");
  }
  try {
    addMonitorOf(site, inputs, std::move(check));
  } catch (const InputError& error) {
    throw InputError(site.position, error.what());
  }
}

void ModuleLowering::addMonitorOf(const AssertionSite& site, const MonitorInputs& inputs, Netlist::Check check) {
  // It is built as a circuit of its own, whose inputs stand for the netlist's literals, and then copied.
  Circuit monitor;
  Word sources;
  const auto standIn = [&](Lit lit) {
    if (lit.isConstant()) return lit;
    sources.push_back(lit);
    return monitor.addInput({});
  };
  MonitorInputs own{{}, inputs.bounds, standIn(inputs.enabled), standIn(inputs.disabled)};
  for (const Lit operand : inputs.operands) own.operands.push_back(standIn(operand));
  addMonitor(monitor, *site.claim, site.role, own, check.scope + site.label);

  NodeMap map(monitor.size());
  for (size_t i = 0; i < monitor.inputs.size(); ++i)
    map.set(monitor.inputs[i].lit,
            i < sources.size() ? sources[i]
                               : net_.addLeaf({.kind = Netlist::LeafKind::Free, .name = monitor.inputs[i].name}));
  for (const Latch& latch : monitor.latches) map.set(latch.lit, addRegister(latch.name, latch.init));
  const auto copy = [&](Lit lit) { return copyLogic(monitor, lit, net_.logic, map); };
  for (const Latch& latch : monitor.latches) {
    const Lit kept = latch.name.ends_with(lastingSuffix) ? noLit : net_.logic.makeAnd(map(latch.lit), ~inputs.disabled);
    registerOf(map(latch.lit)) = {copy(latch.next), check.clock, latch.init, false, kept};
  }

  check.countsSteps = site.claim->clock.empty() && !site.claim->startsOnce && !monitor.latches.empty();
  for (const Assumption& fair : monitor.fairness)
    net_.checks.push_back({Netlist::CheckKind::Fair, check.site, check.scope, copy(fair.lit)});
  for (const Assumption& assumption : monitor.assumptions) check.target = ~copy(assumption.lit);
  for (const Property& property : monitor.properties) {
    check.target = copy(property.target);
    check.guard = copy(property.guard);
    if (property.kind != PropertyKind::Live) continue;
    check.kind = Netlist::CheckKind::Live;
    check.recurring = copy(property.recurring.at(0));
  }
  net_.checks.push_back(std::move(check));
}

void ModuleLowering::lowerChecks() {
  for (const rtlil::Wire& wire : module_.wires)
    if (isMarked(wire.name, samplerSuffix)) lowerSampler(wire);
  // In the order of the text, and of the copies' indices.
  const auto rank = [&](const Netlist::Check& check) {
    const bool isFlat = source_.reader() == Reader::Slang;
    return std::tuple(isFlat ? std::ranges::count(check.scope, '.') : 0, check.site, check.scope.size(),
                      std::string_view(check.scope));
  };
  std::ranges::stable_sort(net_.checks, {}, rank);
}

}  // namespace cohort
