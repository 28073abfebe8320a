// Clocks change by blocking assignments and all else by non-blocking ones, so a register sees the values from before
// its edge, as it does in the circuit.
#include "core/formats/test_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/circuit/cone.hpp"
#include "core/formats/waveform.hpp"

namespace cohort {
namespace {

constexpr size_t roundsOfLoop = 3;

std::string_view signalOf(std::string_view bit) { return bit.substr(0, bit.rfind('[')); }

std::string identifier(const std::string& name) { return isIdentifier(name) ? name : "\\" + name + " "; }

/// Yosys's own temporaries have no counterpart in a simulator.
bool isDeclared(std::string_view name) {
  return std::ranges::all_of(
      name, [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '.' || c == '[' || c == ']'; });
}

class BenchWriter {
 public:
  BenchWriter(const Circuit& circuit, const Trace& trace) : circuit_(circuit), trace_(trace) {
    std::set<std::string_view> unset;
    std::set<std::string_view> undriven;
    const std::vector<bool> cone = coneOfChecks(circuit);
    for (const Latch& latch : circuit.latches)
      if (latch.init == Init::Free) unset.insert(signalOf(latch.name));
    for (const Input& input : circuit.inputs)
      if (cone[input.lit.node()]) undriven.insert(signalOf(input.name));
    const std::vector<bool> clocking = coneOf(circuit, circuit.pins.clocks, Reach::Combinational);
    std::vector<Signal> shown;
    for (const Signal& signal : circuit.signals) {
      const bool isPort = std::ranges::count(circuit.pins.inputs, signal.name) > 0;
      if (!isPort && !(isDeclared(signal.name) && (unset.contains(signal.name) || undriven.contains(signal.name))))
        continue;
      const bool isClock =
          std::ranges::any_of(signal.bits, [&](Lit bit) { return !bit.isConstant() && clocking[bit.node()]; });
      uses_.push_back(isPort                        ? (isClock ? Use::Clock : Use::Port)
                      : unset.contains(signal.name) ? Use::Start
                                                    : Use::Forced);
      shown.push_back(signal);
      for (size_t bit = 0; isPort && bit < signal.bits.size(); ++bit) {
        if (circuit.pins.stepClock == noLit || signal.bits[bit].node() != circuit.pins.stepClock.node()) continue;
        clock_ = identifier(signal.name) + (signal.bits.size() > 1 ? fmt::format("[{}]", bit) : "");
        clockPlace_ = {shown.size() - 1, signal.bits.size() - 1 - bit};
      }
    }
    waves_ = wavesOf(circuit, trace, shown);
    if (clock_.empty()) return;
    for (std::string& value : waves_[clockPlace_.first].values) value[clockPlace_.second] = level(false);
  }

  std::string write(const BenchDesign& design, std::string_view title) {
    out_ = fmt::format(
        "// {}\n// Compile this file first, then the sources:\n//   iverilog -g2012 -s cohort_bench THIS_FILE SOURCES "
        "&& vvp a.out\n",
        replaceAll(std::string(title), "\n", " "));
    std::map<std::string, std::string> defines = design.defines;
    defines.emplace("FORMAL", "1");
    for (const auto& [name, value] : defines) out_ += fmt::format("`define {} {}\n", name, value);
    out_ += "module cohort_bench;\n";
    std::vector<std::string> connections;
    for (size_t i = 0; i < waves_.size(); ++i) {
      if (uses_[i] != Use::Port && uses_[i] != Use::Clock) continue;
      const std::string name = identifier(waves_[i].name);
      out_ += fmt::format("  reg [{}:0] {} = {};\n", waves_[i].values[0].size() - 1, name, constant(i, 0));
      connections.push_back(fmt::format(".{0}({0})", name));
    }
    std::vector<std::string> overrides;
    overrides.reserve(design.parameters.size());
    for (const auto& [name, value] : design.parameters) overrides.push_back(fmt::format(".{}({})", name, value));
    out_ += fmt::format("  {} {}cohort_dut ({});\n\n  initial begin\n", design.top,
                        overrides.empty() ? "" : "#(" + join(overrides, ", ") + ") ", join(connections, ", "));
    for (size_t i = 0; i < waves_.size(); ++i) {
      if (uses_[i] == Use::Start) out_ += fmt::format("    cohort_dut.{} = {};\n", waves_[i].name, constant(i, 0));
      if (uses_[i] == Use::Forced) assign(i, 0);
    }
    const size_t length = trace_.steps.size();
    const size_t period = trace_.loop ? length - *trace_.loop : 0;
    size_t before = 0;
    for (size_t time = 1; time < length + (roundsOfLoop - 1) * period; ++time) {
      const size_t step = time < length ? time : length - period + (time - length) % period;
      tick(fmt::format("step {}", time));
      for (const Use use : {Use::Clock, Use::Port, Use::Forced})
        for (size_t i = 0; i < waves_.size(); ++i)
          if (uses_[i] == use && waves_[i].values[step] != waves_[i].values[before]) assign(i, step);
      before = step;
    }
    tick("clocked assertions see the last step");
    return out_ + "    #1 $finish;\n  end\nendmodule\n";
  }

 private:
  enum class Use : uint8_t { Port, Clock, Start, Forced };

  [[nodiscard]] char level(bool active) const { return active != circuit_.pins.stepClock.negated() ? '1' : '0'; }
  [[nodiscard]] std::string constant(size_t wave, size_t step) const {
    return fmt::format("{}'b{}", waves_[wave].values[step].size(), waves_[wave].values[step]);
  }
  void tick(const std::string& comment) {
    out_ += clock_.empty()
                ? fmt::format("    #10;  // {}\n", comment)
                : fmt::format("    #5 {0} = {1}; #5 {0} = {2};  // {3}\n", clock_, level(false), level(true), comment);
  }
  void assign(size_t wave, size_t step) {
    const std::string& name = waves_[wave].name;
    // A force acts at once, so it waits until the registers have sampled.
    out_ += uses_[wave] == Use::Forced
                ? fmt::format("    {}force cohort_dut.{} = {};\n", step ? "#0 " : "", name, constant(wave, step))
                : fmt::format("    {} {} {};\n", identifier(name),
                              uses_[wave] == Use::Clock ? "=" : "<=", constant(wave, step));
  }

  const Circuit& circuit_;
  const Trace& trace_;
  std::vector<Wave> waves_;
  std::vector<Use> uses_;
  std::string clock_;
  std::pair<size_t, size_t> clockPlace_;  // its wave, and its digit
  std::string out_;
};

}  // namespace

std::string writeTestBench(const Circuit& circuit, const Trace& trace, const BenchDesign& design,
                           std::string_view title) {
  return BenchWriter(circuit, trace).write(design, title);
}

}  // namespace cohort
