#include "core/rtl/operators.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "core/base/process.hpp"
#include "core/base/text.hpp"
#include "core/circuit/simulator.hpp"
#include "core/rtl/rtlil.hpp"

namespace cohort {
namespace {

struct Sample {
  std::string_view type;
  bool unary;
  std::string a;  // binary digits, most significant first
  std::string b;
  bool aSigned;
  bool bSigned;
  size_t width;

  [[nodiscard]] std::string asRtlil(size_t index) const {
    const auto operand = [](char port, const std::string& digits, bool isSigned) {
      return fmt::format("parameter \\{0}_SIGNED {1:d}\nparameter \\{0}_WIDTH {2}\nconnect \\{0} {2}'{3}\n", port,
                         isSigned, digits.size(), digits);
    };
    return fmt::format(
        "wire width {1} \\y{0}\ncell {2} $c{0}\nparameter \\Y_WIDTH {1}\n{3}{4}connect \\Y \\y{0}\nend\n", index, width,
        type, operand('A', a, aSigned), unary ? "" : operand('B', b, bSigned));
  }

  /// Lowers the cell over inputs, so that nothing is folded, and simulates it. A bit that differs between lanes is
  /// free.
  [[nodiscard]] rtlil::Bits lowered() const {
    Circuit circuit;
    OperatorCell cell{type, {}, {}, aSigned, bSigned, width};
    for (size_t i = 0; i < a.size(); ++i) cell.a.push_back(circuit.addInput({}));
    for (size_t i = 0; i < b.size() && !unary; ++i) cell.b.push_back(circuit.addInput({}));
    const Word result = lowerOperator(circuit, cell, [&] { return circuit.addInput({}); }).value();
    Simulator simulator(circuit);
    for (const Input& input : circuit.inputs) simulator.set(input.lit, 0xaaaa);
    for (size_t i = 0; i < cell.a.size(); ++i) simulator.set(cell.a[i], spread(a[a.size() - 1 - i] == '1'));
    for (size_t i = 0; i < cell.b.size(); ++i) simulator.set(cell.b[i], spread(b[b.size() - 1 - i] == '1'));
    simulator.evaluate();
    rtlil::Bits bits;
    for (const Lit bit : result)
      bits.push_back(simulator(bit) == 0 ? 0 : simulator(bit) == allLanes ? 1 : rtlil::unknown);
    return bits;
  }
};

std::vector<Sample> randomSamples() {
  Random random;
  const auto digits = [&] {
    std::string text(1 + random.below(7), '0');
    for (char& digit : text) digit = random.oneIn(2) ? '1' : '0';
    return text;
  };
  constexpr std::string_view unary =
      "$not $pos $neg $reduce_and $reduce_or $reduce_xor $reduce_xnor $reduce_bool $logic_not";
  constexpr std::string_view binary =
      "$and $or $xor $xnor $add $sub $mul $div $mod $pow $lt $le $eq $ne $eqx $nex $ge $gt $logic_and $logic_or "
      "$shl $shr $sshl $sshr $shift $shiftx";
  std::vector<Sample> samples;
  for (const std::string_view list : {unary, binary}) {
    for (const std::string_view type : words(list)) {
      for (int i = 0; i < 80; ++i) {
        // `eval` ignores the sign of a power's base when the exponent is unsigned, which the language does not.
        const bool isSigned = random.oneIn(2) && type != "$shiftx" && type != "$pow";
        const bool unsignedAmount = type.find("sh") != std::string_view::npos;
        const bool bSigned = type.starts_with("$shift") ? random.oneIn(2) : isSigned && !unsignedAmount;
        samples.push_back({type, list == unary, digits(), digits(), isSigned, bSigned, 1 + random.below(9)});
      }
    }
  }
  return samples;
}

TEST(Operators, MatchYosysEvaluationOnRandomValues) {
  const std::vector<Sample> samples = randomSamples();
  std::string design = "module \\m\n";
  std::string script = "read_rtlil m.il\neval";
  for (size_t i = 0; i < samples.size(); ++i) {
    design += samples[i].asRtlil(i);
    script += fmt::format(" -show y{}", i);
  }
  const TemporaryFolder folder;
  writeFile(folder.file("m.il"), design + "end\n");
  writeFile(folder.file("m.ys"), script + "\n");
  const char* yosys = std::getenv("YOSYS");
  const ProcessResult result = runProcess({yosys ? yosys : "yosys", "m.ys"}, folder.path());
  size_t checked = 0;
  for (const std::string_view line : split(result.output, '\n')) {
    if (!line.starts_with("Eval result:")) continue;
    const std::string_view value = words(line).back();
    EXPECT_EQ(samples.at(checked).lowered(), rtlil::parseConstant(value.substr(0, value.size() - 1)))
        << samples[checked].asRtlil(checked);
    ++checked;
  }
  EXPECT_EQ(checked, samples.size()) << result.output.substr(result.output.size() - 300);
}

}  // namespace
}  // namespace cohort
