#include "app/runner/evidence.hpp"

#include <algorithm>
#include <unordered_map>

#include "app/runner/models.hpp"
#include "core/base/text.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

template <typename Named>
std::unordered_map<std::string_view, size_t> positionsOf(const std::vector<Named>& items) {
  std::unordered_map<std::string_view, size_t> positions;
  for (size_t i = 0; i < items.size(); ++i) positions.emplace(items[i].name, i);
  return positions;
}

Trace carriedOver(const Trace& trace, const Circuit& from, const Circuit& to) {
  Trace carried = blankTrace(to, trace.steps.size());
  const auto latches = positionsOf(from.latches);
  for (size_t i = 0; i < to.latches.size(); ++i)
    if (const auto found = latches.find(to.latches[i].name); found != latches.end())
      carried.initial[i] = trace.initial[found->second];
  const auto inputs = positionsOf(from.inputs);
  for (size_t i = 0; i < to.inputs.size(); ++i)
    if (const auto found = inputs.find(to.inputs[i].name); found != inputs.end())
      for (size_t step = 0; step < trace.steps.size(); ++step)
        carried.steps[step][i] = trace.steps[step][found->second];
  return carried;
}

/// Writes literals and clauses with the first signal that has each node.
class ClausePrinter {
 public:
  explicit ClausePrinter(const Circuit& circuit) : circuit_(circuit) {
    for (const Signal& signal : circuit.signals)
      for (size_t bit = 0; bit < signal.bits.size(); ++bit)
        owners_.try_emplace(signal.bits[bit].node(), Owner{&signal, bit});
    owners_.erase(0);
  }

  [[nodiscard]] std::string clause(const Clause& lits, const InvariantStage& stage) const {
    // Literals for all bits of a word exclude one value of it.
    std::unordered_map<const Signal*, std::string> excluded;
    for (const Lit lit : lits) {
      const auto owner = owners_.find(lit.node());
      if (owner == owners_.end() || owner->second.signal->bits.size() < 2) continue;
      const auto& [signal, bit] = owner->second;
      std::string& digits = excluded.try_emplace(signal, signal->bits.size(), '?').first->second;
      digits[digits.size() - 1 - bit] = lit == signal->bits[bit] ? '0' : '1';
    }
    std::vector<std::string> parts;
    for (const Lit lit : lits) {
      const auto owner = owners_.find(lit.node());
      const auto word = owner == owners_.end() ? excluded.end() : excluded.find(owner->second.signal);
      if (word == excluded.end() || word->second.find('?') != std::string::npos) {
        parts.push_back(literal(lit, stage, maxNesting));
      } else if (owner->second.bit == 0) {
        parts.push_back(word->first->name + " != " + inRadix(word->second, Radix::Auto));
      }
    }
    return parts.empty() ? "0" : join(parts, " || ");
  }

 private:
  static constexpr int maxNesting = 3;
  struct Owner {
    const Signal* signal;
    size_t bit;
  };

  [[nodiscard]] std::string literal(Lit lit, const InvariantStage& stage, int nesting) const {
    const uint32_t node = lit.node();
    if (lit.isConstant()) return lit == trueLit ? "1" : "0";
    if (const auto owner = owners_.find(node); owner != owners_.end()) {
      const auto& [signal, bit] = owner->second;
      return (lit == signal->bits[bit] ? "" : "!") + signal->name +
             (signal->bits.size() > 1 ? "[" + std::to_string(bit) + "]" : "");
    }
    const std::string sign = lit.negated() ? "!" : "";
    const bool isOwn = node < circuit_.size();
    if (isOwn && circuit_.isLatch(node)) return sign + circuit_.latchAt(node).name;
    if (isOwn && circuit_.isInput(node)) return sign + circuit_.inputs[circuit_.leafIndex(node)].name;
    if (nesting == 0 || (!isOwn && node - circuit_.size() >= stage.gates.size()))
      return sign + "$gate" + std::to_string(node);
    const Gate& gate = isOwn ? circuit_.gate(node) : stage.gates[node - circuit_.size()];
    return "(" + literal(gate.left ^ lit.negated(), stage, nesting - 1) + (lit.negated() ? " || " : " && ") +
           literal(gate.right ^ lit.negated(), stage, nesting - 1) + ")";
  }

  const Circuit& circuit_;
  std::unordered_map<uint32_t, Owner> owners_;
};

}  // namespace

bool TraceView::differs(size_t wave, size_t step) const {
  return replay && !replay->waves[wave].values.empty() &&
         !sameValue(waves[wave].values[step], replay->waves[wave].values[step]);
}

bool TraceView::everDiffers(size_t wave) const {
  for (size_t step = 0; step < steps && replay; ++step)
    if (differs(wave, step)) return true;
  return false;
}

TraceView viewOfTrace(const Inspection& found) {
  const Property& property = found.circuit.properties[found.property];
  std::vector<Lit> targets = property.recurring;
  targets.push_back(property.target);
  RankedSignals ranked = rankSignals(found.circuit, targets);
  // A step is a tick of the clock, so its own value says nothing.
  const Lit clock = found.circuit.pins.stepClock;
  ranked.signals.erase(
      std::remove_if(
          ranked.signals.begin() + static_cast<ptrdiff_t>(ranked.inCone), ranked.signals.end(),
          [&](const Signal& signal) { return signal.bits.size() == 1 && signal.bits[0].node() == clock.node(); }),
      ranked.signals.end());
  TraceView view{wavesOf(found.circuit, found.trace, ranked.signals), ranked.inCone, found.trace.steps.size(),
                 property.kind != PropertyKind::Cover, found.trace.loop};
  if (found.circuit.program) view.path = cfa::sourcePath(found.circuit, found.trace, property.name);
  return view;
}

void addReplay(TraceView& view, const Inspection& found, const Project& project, const Variant& other,
               const std::string& label, Store& store, const StopFlag& stop) {
  if (found.circuit.program) return;
  const auto models = openModels(project, {other}, &store, {});
  const Circuit circuit = models->prepare({other}, Budget(&stop))[0].make(true);
  const Trace trace = carriedOver(found.trace, found.circuit, circuit);
  std::vector<Wave> waves = wavesOf(circuit, trace, circuit.signals);
  const auto positions = positionsOf(circuit.signals);
  Replay& replay = view.replay.emplace(Replay{label});
  for (const Wave& own : view.waves) {
    const auto match = positions.find(own.name);
    replay.waves.push_back(match == positions.end() ? Wave{} : std::move(waves[match->second]));
  }
  Simulator simulator(circuit);
  for (size_t step = 0; step < view.steps; ++step) {
    simulator.play(trace, step);
    if (!replay.brokenAssumptions && !simulator.assumptionsHold()) replay.brokenAssumptions = step;
    for (size_t wave = 0; wave < view.inCone && !replay.firstDifference; ++wave)
      if (view.differs(wave, step)) replay.firstDifference = step;
  }
}

std::vector<std::string> invariantText(const Inspection& found, size_t limit) {
  const ClausePrinter printer(found.circuit);
  std::vector<std::string> lines;
  for (const InvariantStage& stage : found.invariant)
    for (const Clause& clause : stage.clauses)
      if (lines.size() < limit) lines.push_back(printer.clause(clause, stage));
  return lines;
}

}  // namespace cohort
