#include "core/rtl/flatten.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <unordered_map>
#include <utility>

#include "core/base/text.hpp"
#include "core/circuit/cone.hpp"

namespace cohort {
namespace {

using LeafKind = Netlist::LeafKind;

constexpr Lit inProgress{noLit.code - 2};

std::span<const Lit> inputPort(const ModuleTree& top, const std::string& name) {
  std::vector<std::string> names;
  size_t first = 0;
  for (const Netlist::Port& port : top.netlist->ports) {
    if (port.isInput && port.name == name) return std::span(top.netlist->portBits).subspan(first, port.width);
    if (port.isInput) names.push_back(port.name);
    first += port.width;
  }
  throw InputError(fmt::format("{} has no input '{}'{}", top.declaredName, name, suggestion(name, names)));
}

enum class Timing : uint8_t { OneClock, AnyClocks };

class SeveralClocks : public InputError {
 public:
  SeveralClocks() : InputError("this is on another clock") {}
};

class Flattener {
 public:
  Flattener(const ModuleTree& top, const DesignSource& source, const FlattenOptions& options, Timing timing)
      : source_(source), options_(options), timing_(timing) {
    scopes_.push_back({&top, nullptr, 0, 0, ""});
    size_t nodes = 0;
    for (uint32_t at = 0; at < scopes_.size(); ++at) {
      const ModuleTree& module = *scopes_[at].module;
      if ((nodes += module.netlist->logic.size() + 16) > Aig::maxNodes)
        throw InputError("the design has more than 50 million gates");
      scopes_[at].firstChild = static_cast<uint32_t>(scopes_.size());
      scopes_[at].map = NodeMap(module.netlist->logic.size());
      for (size_t i = 0; i < module.children.size(); ++i) {
        const Netlist::Instance& instance = module.netlist->instances[i];
        scopes_.push_back({module.children[i].get(), &instance, at, 0, scopes_[at].prefix + instance.name + "."});
      }
    }
    circuit_.reserve(std::min<size_t>(nodes, 1 << 16));
  }

  Circuit run() {
    for (const auto& [name, value] : options_.heldInputs) hold(name, value);
    for (uint32_t scope = 0; scope < scopes_.size(); ++scope)
      for (const Netlist::Check& check : netlistOf(scope).checks) addCheck(scope, check);
    for (uint32_t scope = 0; options_.probesRegisters && scope < scopes_.size(); ++scope) probeRegisters(scope);
    connectLatches();
    if (!options_.reset.empty()) assumeReset();
    if (clock_ != noLit && clock_ != globalClock && coneOfChecks(circuit_)[clock_.node()]) throw SeveralClocks();
    assumeClocksRun();
    if (options_.withSignals) addSignals();
    return std::move(circuit_);
  }

 private:
  struct Scope {
    const ModuleTree* module;
    const Netlist::Instance* instance;
    uint32_t parent;
    uint32_t firstChild;
    std::string prefix;
    NodeMap map;
  };
  struct Place {
    uint32_t scope;
    Lit lit;
  };

  struct State {
    Place place;
    Lit latch;
    Lit sample;  // with several clocks: what the register saw one step ago
  };
  struct Edge {
    Lit lit;
    std::string name;
  };

  [[nodiscard]] const Netlist& netlistOf(uint32_t scope) const { return *scopes_[scope].module->netlist; }
  [[nodiscard]] const Netlist::Leaf& leafAt(Place place) const {
    return netlistOf(place.scope).leaves[netlistOf(place.scope).logic.tag(place.lit.node())];
  }
  [[nodiscard]] SourcePosition positionOf(Place leaf) const {
    return source_.locate(scopes_[leaf.scope].module->declaredName, leafAt(leaf).name);
  }
  [[nodiscard]] std::string nameOf(Place leaf) const { return scopes_[leaf.scope].prefix + leafAt(leaf).name; }

  void hold(const std::string& name, int64_t value) {
    const std::span<const Lit> bits = inputPort(*scopes_[0].module, name);
    for (size_t i = 0; i < bits.size(); ++i)
      scopes_[0].map.set(bits[i], Lit::constant(value >> std::min<size_t>(i, 63) & 1));
  }
  void assumeReset() {
    const bool activeLow = options_.reset[0] == '!' || options_.reset[0] == '~';
    Word bits;
    for (const Lit bit : inputPort(*scopes_[0].module, std::string(trim(options_.reset.substr(activeLow)))))
      bits.push_back(resolve({0, bit}));
    const Lit active = circuit_.makeAny(bits) ^ activeLow;
    // With several clocks it lasts until each that comes from outside has sampled it.
    Lit over = ~firstStep();
    for (const auto& [clock, edge] : edges_) {
      if (!isTopInput(clock)) continue;
      const Lit earlier = circuit_.addLatch(edge.name + "$ticked", Init::Zero);
      const Lit ticked = circuit_.makeOr(earlier, edge.lit);
      circuit_.setNext(earlier, ticked);
      over = circuit_.makeAnd(over, ticked);
    }
    circuit_.assumptions.push_back({circuit_.makeOr(over, active), "reset"});
  }
  void assumeClocksRun() {
    if (std::ranges::count(circuit_.properties, PropertyKind::Live, &Property::kind) == 0) return;
    for (const auto& [clock, edge] : edges_)
      if (isTopInput(clock)) circuit_.fairness.push_back({edge.lit, edge.name + " runs"});
  }
  Lit firstStep() {
    if (firstStep_ == noLit) circuit_.setNext(firstStep_ = circuit_.addLatch("$first", Init::One), falseLit);
    return firstStep_;
  }

  /// Where a leaf gets its value from, if it only passes one on.
  [[nodiscard]] std::optional<Place> behind(Place place) const {
    const Scope& scope = scopes_[place.scope];
    const Netlist::Leaf& leaf = leafAt(place);
    if (leaf.kind == LeafKind::Alias) return Place{place.scope, leaf.lit};
    if (leaf.kind == LeafKind::ChildOutput)
      return Place{scope.firstChild + leaf.child, netlistOf(scope.firstChild + leaf.child).portBits[leaf.index]};
    if (leaf.kind == LeafKind::InputPort && scope.instance && scope.instance->inputs[leaf.index] != noLit)
      return Place{scope.parent, scope.instance->inputs[leaf.index]};
    return std::nullopt;
  }
  Lit create(Place place) {
    const Netlist::Leaf& leaf = leafAt(place);
    if (leaf.kind == LeafKind::FirstStep) return firstStep();
    if (leaf.kind == LeafKind::Contested) throw InputError(positionOf(place), nameOf(place) + " has two drivers");
    if (leaf.kind != LeafKind::Register) {
      const Lit input = circuit_.addInput(nameOf(place));
      if (leaf.kind == LeafKind::InputPort && place.scope == 0) topInputs_.push_back(input.node());
      return input;
    }
    const Netlist::Register& state = netlistOf(place.scope).registers[leaf.index];
    const bool samples = timing_ == Timing::AnyClocks && state.clock != noLit;
    const Lit clock = samples ? demand({place.scope, state.clock}) : falseLit;
    if (clock == noLit) return noLit;
    const Lit latch = circuit_.addLatch(nameOf(place), state.init);
    const Lit sample =
        samples ? circuit_.addLatch(nameOf(place) + "$d", state.init == Init::One ? Init::One : Init::Zero) : noLit;
    unconnected_.push_back({place, latch, sample});
    return samples ? circuit_.makeMux(edgeOf(clock, nameOf(place)), sample, latch) : latch;
  }
  [[nodiscard]] bool isTopInput(Lit lit) const { return std::ranges::count(topInputs_, lit.node()) > 0; }
  /// True in the steps in which `clock` has just risen, which it never has in the first.
  Lit edgeOf(Lit clock, const std::string& firstUser) {
    if (clock.isConstant()) return falseLit;
    const auto [entry, isNew] = edges_.try_emplace(clock);
    if (!isNew) return entry->second.lit;
    const std::string name = isTopInput(clock)
                                 ? (clock.negated() ? "!" : "") + circuit_.inputs[circuit_.leafIndex(clock.node())].name
                                 : firstUser + "$clock";
    const Lit before = circuit_.addLatch(name + "$before", Init::One);
    circuit_.setNext(before, clock);
    entry->second = {circuit_.makeAnd(clock, ~before), name};
    return entry->second.lit;
  }
  Lit& imageOf(Place place) { return scopes_[place.scope].map.images[place.lit.node()]; }

  [[noreturn]] void refuseLoop(Place again) {
    const auto isStart = [&](Place place) {
      return place.scope == again.scope && place.lit.node() == again.lit.node();
    };
    const auto isLeaf = [&](Place place) { return !netlistOf(place.scope).logic.isGate(place.lit.node()); };
    const Place named = *std::find_if(std::find_if(stack_.begin(), stack_.end(), isStart), stack_.end(), isLeaf);
    const bool declared = !leafAt(named).name.starts_with('$');
    throw InputError(positionOf(named),
                     "there is a combinational loop" + (declared ? " through " + nameOf(named) : ""));
  }
  /// The image of `place` if it has one; else it is put on the stack.
  Lit demand(Place place) {
    Lit& image = imageOf(place);
    if (image == inProgress) refuseLoop(place);
    if (image != noLit) return image ^ place.lit.negated();
    image = inProgress;
    stack_.push_back(place);
    return noLit;
  }
  Lit resolve(Place root) {
    demand(root);
    while (!stack_.empty()) {
      const Place place = stack_.back();
      const Aig& logic = netlistOf(place.scope).logic;
      Lit image = noLit;
      if (logic.isGate(place.lit.node())) {
        const Lit left = demand({place.scope, logic.gate(place.lit.node()).left});
        const Lit right =
            left == noLit || left == falseLit ? left : demand({place.scope, logic.gate(place.lit.node()).right});
        if (right != noLit) image = circuit_.makeAnd(left, right);
      } else {
        const auto origin = behind(place);
        image = origin ? demand(*origin) : create(place);
      }
      if (image == noLit) continue;
      imageOf(place) = image;
      stack_.pop_back();
    }
    return imageOf(root) ^ root.lit.negated();
  }

  void useClock(Lit clock) {
    if (clock == clock_) return;
    if (clock_ != noLit || (clock != globalClock && !isTopInput(clock))) throw SeveralClocks();
    clock_ = clock;
  }

  void addCheck(uint32_t scope, const Netlist::Check& check) {
    using Kind = Netlist::CheckKind;
    const AssertionSite& site = source_.sites().at(check.site);
    if (options_.coversOnly && site.role == Role::Assert) return;
    std::string name = scopes_[scope].prefix + check.scope + site.label;
    if (check.kind == Kind::Fair)
      return circuit_.fairness.push_back({resolve({scope, check.target}), name, site.position});
    if (const unsigned copy = ++names_[name]; copy > 1) name += fmt::format("#{}", copy);
    if (check.countsSteps && timing_ == Timing::AnyClocks)
      throw InputError(site.position,
                       "the design has several clocks, so this property must name one, as in @(posedge clk)");
    const Lit clock = check.clock == noLit ? noLit : resolve({scope, check.clock});
    if (clock != noLit && timing_ == Timing::OneClock) useClock(clock);
    const auto sampled = [&](Lit lit, const char* role) {
      const Lit value = resolve({scope, lit});
      if (clock == noLit || timing_ == Timing::OneClock || value == falseLit) return value;
      const Lit before = value == trueLit ? trueLit : circuit_.addLatch(name + role, Init::Zero);
      if (value != trueLit) circuit_.setNext(before, value);
      return circuit_.makeAnd(before, edgeOf(clock, name));
    };
    const Lit target = sampled(check.target, "$target");
    if (check.kind == Kind::Assume) return circuit_.assumptions.push_back({~target, std::move(name), site.position});
    Property property{name,
                      check.kind == Kind::Cover  ? PropertyKind::Cover
                      : check.kind == Kind::Live ? PropertyKind::Live
                                                 : PropertyKind::Assert,
                      target};
    if (check.kind != Kind::Cover) property.guard = sampled(check.guard, "$guard");
    if (check.kind == Kind::Live) property.recurring = {resolve({scope, check.recurring})};
    property.position = site.position;
    if (site.claim && site.claim->startsOnce && site.claim->clock.empty() && scope == 0 && check.scope.empty())
      property.claim = site.claim;
    circuit_.properties.push_back(std::move(property));
  }

  void connectLatches() {
    while (connected_ < unconnected_.size()) {
      const auto [place, latch, sample] = unconnected_[connected_++];
      const Netlist::Register& state = netlistOf(place.scope).registers[leafAt(place).index];
      if (timing_ == Timing::OneClock && (state.clock != noLit || state.onGlobalClock))
        useClock(state.onGlobalClock ? globalClock : resolve({place.scope, state.clock}));
      circuit_.setNext(sample == noLit ? latch : sample, resolve({place.scope, state.next}));
      if (sample != noLit)
        circuit_.setNext(latch, state.kept == noLit ? imageOf(place) : resolve({place.scope, state.kept}));
    }
  }

  void probeRegisters(uint32_t scope) {
    const Aig& logic = netlistOf(scope).logic;
    for (Place place{scope, Lit::of(1)}; place.lit.node() < logic.size(); place.lit.code += 2)
      if (!logic.isGate(place.lit.node()) && leafAt(place).kind == LeafKind::Register &&
          leafAt(place).name.find('$') == std::string::npos)
        circuit_.properties.push_back({.name = std::string(registerProbe) + nameOf(place),
                                       .kind = PropertyKind::Cover,
                                       .target = resolve(place),
                                       .position = positionOf(place)});
  }

  void addSignals() {
    for (uint32_t scope = 0; scope < scopes_.size(); ++scope) {
      for (const Signal& signal : netlistOf(scope).signals) {
        try {
          Signal shown{scopes_[scope].prefix + signal.name};
          for (const Lit bit : signal.bits) shown.bits.push_back(resolve({scope, bit}));
          connectLatches();
          circuit_.signals.push_back(std::move(shown));
        } catch (const InputError&) {
          // No property depends on it and it cannot be modelled, so traces leave it out.
          for (const Place place : std::exchange(stack_, {})) imageOf(place) = noLit;
        }
      }
    }
    Pins& pins = circuit_.pins;
    for (const Netlist::Port& port : netlistOf(0).ports)
      if (port.isInput) pins.inputs.push_back(port.name);
    if (clock_ != globalClock) pins.stepClock = clock_;
    for (const auto& [clock, edge] : edges_) pins.clocks.push_back(clock);
  }

  static constexpr Lit globalClock = inProgress;
  const DesignSource& source_;
  const FlattenOptions& options_;
  Timing timing_;
  std::vector<Scope> scopes_;
  Circuit circuit_;
  std::vector<Place> stack_;
  std::vector<State> unconnected_;
  size_t connected_ = 0;
  std::vector<uint32_t> topInputs_;
  std::unordered_map<std::string, unsigned> names_;
  Lit firstStep_ = noLit;
  Lit clock_ = noLit;
  std::map<Lit, Edge> edges_;
};

}  // namespace

void checkHeldInputs(const ModuleTree& top, const FlattenOptions& options) {
  for (const auto& [name, value] : options.heldInputs) {
    const std::span<const Lit> bits = inputPort(top, name);
    if (bits.size() < 64 && (value >= 0 ? value >> bits.size() : ~value >> (bits.size() - 1)))
      throw InputError(fmt::format("{} does not fit the {} of the input {}", value, counted(bits.size(), "bit"), name));
  }
}

Circuit flatten(const ModuleTree& top, const DesignSource& source, const FlattenOptions& options) {
  checkHeldInputs(top, options);
  try {
    return Flattener(top, source, options, Timing::OneClock).run();
  } catch (const SeveralClocks&) {
    return Flattener(top, source, options, Timing::AnyClocks).run();
  }
}

}  // namespace cohort
