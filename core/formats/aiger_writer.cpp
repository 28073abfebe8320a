#include <fmt/core.h>

#include <algorithm>

#include "core/base/bytes.hpp"
#include "core/formats/aiger.hpp"

namespace cohort {

std::string writeAiger(const Circuit& circuit, AigerEncoding encoding, const std::string& comment) {
  const bool ascii = encoding == AigerEncoding::Ascii;
  NodeMap map(circuit.size());
  uint32_t variables = 0;
  for (const Input& input : circuit.inputs) map.set(input.lit, Lit::of(++variables));
  for (const Latch& latch : circuit.latches) map.set(latch.lit, Lit::of(++variables));
  for (uint32_t node = 1; node < circuit.size(); ++node)
    if (circuit.isGate(node)) map.images[node] = Lit::of(++variables);

  std::vector<const Property*> bad;
  std::vector<const Property*> justice;
  for (const Property& property : circuit.properties)
    (property.kind == PropertyKind::Live ? justice : bad).push_back(&property);

  std::string out = fmt::format("{} {} {} {} 0 {} {} {}", ascii ? "aag" : "aig", variables, circuit.inputs.size(),
                                circuit.latches.size(), circuit.gateCount(), bad.size(), circuit.assumptions.size());
  out += justice.empty() && circuit.fairness.empty() ? "\n"
                                                     : fmt::format(" {} {}\n", justice.size(), circuit.fairness.size());
  const auto line = [&](Lit lit) { out += fmt::format("{}\n", map(lit).code); };
  if (ascii)
    for (const Input& input : circuit.inputs) line(input.lit);
  for (const Latch& latch : circuit.latches) {
    if (ascii) out += fmt::format("{} ", map(latch.lit).code);
    out += fmt::format("{} ", map(latch.next).code);
    line(latch.init == Init::Free ? latch.lit : Lit::constant(latch.init == Init::One));
  }
  for (const Property* property : bad) line(property->target);
  for (const Assumption& assumption : circuit.assumptions) line(assumption.lit);
  for (const Property* property : justice) out += fmt::format("{}\n", property->recurring.size());
  for (const Property* property : justice) std::for_each(property->recurring.begin(), property->recurring.end(), line);
  for (const Assumption& fair : circuit.fairness) line(fair.lit);

  ByteWriter deltas;
  for (uint32_t node = 1; node < circuit.size(); ++node) {
    if (!circuit.isGate(node)) continue;
    const uint32_t gate = map.images[node].code;
    const auto [low, high] = std::minmax({map(circuit.gate(node).left).code, map(circuit.gate(node).right).code});
    if (ascii) {
      out += fmt::format("{} {} {}\n", gate, high, low);
    } else {
      deltas.number(gate - high).number(high - low);
    }
  }
  out += deltas.bytes();

  const auto symbol = [&](char kind, size_t index, const std::string& name) {
    if (!name.empty()) out += fmt::format("{}{} {}\n", kind, index, name);
  };
  for (size_t i = 0; i < circuit.inputs.size(); ++i) symbol('i', i, circuit.inputs[i].name);
  for (size_t i = 0; i < circuit.latches.size(); ++i) symbol('l', i, circuit.latches[i].name);
  for (size_t i = 0; i < bad.size(); ++i) symbol('b', i, bad[i]->name);
  for (size_t i = 0; i < justice.size(); ++i) symbol('j', i, justice[i]->name);
  return comment.empty() ? out : out + "c\n" + comment + "\n";
}

std::string writeAigerWitness(const Circuit& circuit, const Trace& trace, const std::string& property) {
  std::string out = "1\n" + property + "\n";
  for (size_t i = 0; i < circuit.latches.size(); ++i) {
    const Init init = circuit.latches[i].init;
    out += (init == Init::Free ? trace.initial[i] : init == Init::One) ? '1' : '0';
  }
  out += '\n';
  for (const std::vector<bool>& step : trace.steps) {
    for (const bool value : step) out += value ? '1' : '0';
    out += '\n';
  }
  return out + ".\n";
}

}  // namespace cohort
