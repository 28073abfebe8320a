#include "core/formats/waveform.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <queue>
#include <set>

#include "core/base/text.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {
namespace {

std::string identifierCode(size_t index) {
  std::string code;
  for (++index; index > 0; index = (index - 1) / 90) code += static_cast<char>('%' + (index - 1) % 90);
  return code;
}

/// Viewers take a final bracket for a bit range, and split names at spaces.
std::string vcdName(std::string_view name) {
  return replaceAll(replaceAll(replaceAll(std::string(name), "[", "("), "]", ")"), " ", "_");
}

constexpr uint64_t outsideCone = UINT64_MAX;

/// Per node, how far it is from a target: by the steps that an effect takes, and then by the gates on the way.
std::vector<uint64_t> distancesTo(const Circuit& circuit, std::span<const Lit> targets) {
  constexpr uint64_t step = uint64_t{1} << 32;
  using Entry = std::pair<uint64_t, uint32_t>;
  std::vector<uint64_t> distances(circuit.size(), outsideCone);
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const Lit target : targets) open.emplace(0, target.node());
  while (!open.empty()) {
    const auto [distance, node] = open.top();
    open.pop();
    if (!node || distances[node] != outsideCone) continue;
    distances[node] = distance;
    if (circuit.isLatch(node)) open.emplace(distance + step, circuit.latchAt(node).next.node());
    if (!circuit.isGate(node)) continue;
    open.emplace(distance + 1, circuit.gate(node).left.node());
    open.emplace(distance + 1, circuit.gate(node).right.node());
  }
  return distances;
}

std::string_view significant(std::string_view binary) {
  return binary.substr(std::min(binary.find('1'), binary.size()));
}

}  // namespace

RankedSignals rankSignals(const Circuit& circuit, std::span<const Lit> targets) {
  const std::vector<uint64_t> distances = distancesTo(circuit, targets);
  std::vector<std::pair<uint64_t, size_t>> ranks;
  std::set<Word> named;
  RankedSignals ranked;
  for (const Signal& signal : circuit.signals) {
    uint64_t closest = outsideCone;
    for (const Lit bit : signal.bits) closest = std::min(closest, distances[bit.node()]);
    if (closest != outsideCone && !named.insert(signal.bits).second) closest = outsideCone;
    ranked.inCone += closest != outsideCone;
    ranks.emplace_back(closest, ranks.size());
  }
  std::sort(ranks.begin(), ranks.end());
  for (const auto& [closest, index] : ranks) ranked.signals.push_back(circuit.signals[index]);
  return ranked;
}

std::string inRadix(std::string_view binary, Radix radix) {
  if (radix == Radix::Binary) return std::string(binary);
  if (radix != Radix::Hex && binary.size() <= (radix == Radix::Auto ? 16 : 64)) {
    uint64_t value = radix == Radix::Signed && binary.starts_with('1') ? UINT64_MAX : 0;
    for (const char digit : binary) value = value * 2 + (digit == '1');
    return radix == Radix::Signed ? std::to_string(static_cast<int64_t>(value)) : std::to_string(value);
  }
  binary = significant(binary);
  std::string hex = binary.empty() ? "0x0" : "0x";
  for (unsigned nibble = 0; !binary.empty(); binary.remove_prefix(1)) {
    nibble = nibble * 2 + (binary[0] == '1');
    if (binary.size() % 4 == 1) hex += "0123456789abcdef"[nibble % 16];
  }
  return hex;
}

bool sameValue(std::string_view a, std::string_view b) { return significant(a) == significant(b); }

std::vector<Wave> wavesOf(const Circuit& circuit, const Trace& trace, const std::vector<Signal>& signals) {
  std::vector<Wave> waves;
  waves.reserve(signals.size());
  for (const Signal& signal : signals) waves.push_back({signal.name});
  Simulator simulator(circuit);
  for (size_t step = 0; step < trace.steps.size(); ++step) {
    simulator.play(trace, step);
    for (size_t i = 0; i < signals.size(); ++i) {
      std::string& digits = waves[i].values.emplace_back();
      for (auto bit = signals[i].bits.rbegin(); bit != signals[i].bits.rend(); ++bit)
        digits += simulator(*bit) ? '1' : '0';
    }
  }
  return waves;
}

std::string writeVcd(const std::vector<Wave>& waves, const std::string& top) {
  std::vector<size_t> order(waves.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](size_t i) { return waves[i].values.empty() || waves[i].values[0].empty(); });
  std::sort(order.begin(), order.end(), [&](size_t a, size_t b) { return waves[a].name < waves[b].name; });
  std::string out = fmt::format("$version Cohort $end\n$timescale 1ns $end\n$scope module {} $end\n", vcdName(top));
  std::vector<std::string_view> open;
  const auto enter = [&](const std::vector<std::string_view>& scopes) {
    const size_t shared = std::mismatch(open.begin(), open.end(), scopes.begin(), scopes.end()).first - open.begin();
    for (size_t i = shared; i < open.size(); ++i) out += "$upscope $end\n";
    for (size_t i = shared; i < scopes.size(); ++i) out += fmt::format("$scope module {} $end\n", vcdName(scopes[i]));
    open = scopes;
  };
  for (const size_t i : order) {
    std::vector<std::string_view> parts = split(waves[i].name, '.');
    const std::string name = vcdName(parts.back());
    parts.pop_back();
    enter(parts);
    out += fmt::format("$var wire {} {} {} $end\n", waves[i].values[0].size(), identifierCode(i), name);
  }
  enter({});
  out += "$upscope $end\n$enddefinitions $end\n";
  const size_t steps = waves.empty() ? 0 : waves[0].values.size();
  for (size_t step = 0; step < steps; ++step) {
    out += fmt::format("#{}\n", 10 * step);
    for (const size_t i : order) {
      const std::string& value = waves[i].values[step];
      if (step == 0 || value != waves[i].values[step - 1])
        out += (value.size() == 1 ? value : "b" + value + " ") + identifierCode(i) + "\n";
    }
  }
  return out + fmt::format("#{}\n", 10 * steps);
}

}  // namespace cohort
