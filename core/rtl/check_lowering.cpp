// Assertions, assumptions and covers. A clocked one counts in the step it samples. Newer Yosys gives a $check cell
// with its triggers; 0.23 gives a cell behind sampling registers, which are looked through.
#include <algorithm>
#include <set>

#include "core/base/text.hpp"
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

}  // namespace

std::string_view ModuleLowering::findMarker(Bit condition) const {
  std::vector<Bit> pending{condition};
  std::set<Bit> seen;
  for (size_t next = 0; next < pending.size(); ++next) {
    const Bit bit = pending[next];
    if (bit < rtlil::firstWireBit || !seen.insert(bit).second) continue;
    if (const std::string_view name = module_.wireOf(bit).name; name.find(markPrefix) != std::string_view::npos)
      return name;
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
  Word triggers = read(cell.port("TRG"));
  if (triggers.empty()) check.enabled = net_.logic.makeAnd(check.enabled, net_.addLeaf({Netlist::LeafKind::FirstStep}));
  for (size_t i = 0; i < triggers.size(); ++i) triggers[i] = triggers[i] ^ !(cell.number("TRG_POLARITY") >> i & 1);
  if (triggers.size() == 1) check.clock = triggers[0];
  if (triggers.size() <= 1) return;
  // `proc` has cut the reset branch out of the block, along with the condition that leads past it.
  for (const Cell& other : module_.cells)
    if (other.type == "$adff" && std::erase(triggers, readPolar(other, "CLK"))) check.clock = readPolar(other, "CLK");
  if (check.clock == noLit || check.enabled == falseLit)
    refuse(cell,
           "an assertion in this part of a block with an asynchronous reset is not supported; give it its own block");
  check.enabled = net_.logic.makeAnd(check.enabled, ~net_.logic.makeAny(triggers));
}

void ModuleLowering::lowerCheck(const Cell& cell) {
  const std::string_view flavor = cell.type == "$check" ? cell.parameter("FLAVOR").substr(1) : cell.type.substr(1);
  using Kind = Netlist::CheckKind;
  Netlist::Check check{flavor.starts_with("assert")   ? Kind::Assert
                       : flavor.starts_with("assume") ? Kind::Assume
                                                      : Kind::Cover};
  if (check.kind == Kind::Cover && !flavor.starts_with("cover")) refuse(cell, "liveness properties are not supported");

  const bool labelled = cell.name.find(markPrefix) != std::string_view::npos;
  const std::string_view mark = labelled ? cell.name : findMarker(cell.port("A").at(0));
  const size_t at = mark.find(markPrefix);
  if (at == std::string_view::npos) refuse(cell, "an assertion outside a module is not supported");
  check.site = leadingNumber(mark.substr(at + markPrefix.size()));
  if (!labelled) check.scope = readableScope(mark.substr(0, at));

  const auto sampled = [&](const char* port) {
    const Bit bit = cell.port(port).at(0);
    const bool isSampler = bit >= rtlil::firstWireBit && module_.wireOf(bit).name.starts_with("$formal$") &&
                           drivers_[bit].kind == Driver::Kind::Cell &&
                           !module_.cells[drivers_[bit].index].port("CLK").empty();
    if (!isSampler) return read(bit);
    const Cell& sampler = module_.cells[drivers_[bit].index];
    check.clock = readPolar(sampler, "CLK");
    return applyAsynchronous(sampler, read(sampler.port("D"))).at(0);
  };
  check.enabled = sampled("EN");
  check.condition = sampled("A");
  if (cell.number("TRG_ENABLE")) applyTriggers(cell, check);
  net_.checks.push_back(std::move(check));
}

}  // namespace cohort
