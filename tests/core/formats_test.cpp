#include "core/circuit/simulator.hpp"
#include "core/circuit/words.hpp"
#include "core/formats/aiger.hpp"
#include "core/formats/btor2.hpp"
#include "core/formats/btor2_operators.hpp"
#include "core/formats/waveform.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

TEST(Aiger, BothEncodingsKeepBehaviourAndNames) {
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const Circuit circuit = Recipe::random(seed).build();
    const Circuit copy = parseAiger(writeAiger(circuit, seed % 2 ? AigerEncoding::Ascii : AigerEncoding::Binary), "x");
    const StateGraph before(circuit, targetsOf(circuit));
    const StateGraph after(copy, targetsOf(copy));
    ASSERT_EQ(before.steps.size(), after.steps.size());
    for (size_t i = 0; i < before.steps.size(); ++i) ASSERT_EQ(before.steps[i].values, after.steps[i].values);
    ASSERT_EQ(copy.latches.back().name, circuit.latches.back().name);
  }
}

TEST(Aiger, ReadsOutputsAsPropertiesAndGatesInAnyOrder) {
  const Circuit circuit = parseAiger("aag 4 1 1 1 2\r\n2\r\n4 8 4\r\n8\r\n8 6 2\r\n6 4 3\r\n", "x");
  ASSERT_EQ(circuit.properties.size(), 1U);
  EXPECT_EQ(circuit.properties[0].target, falseLit);
  EXPECT_EQ(circuit.latches[0].init, Init::Free);
}

TEST(Aiger, RefusesDamageWithItsCause) {
  const auto refusal = [](std::string_view text) { return refusalOf([&] { parseAiger(text, "m.aig"); }); };
  Circuit anonymous = Recipe::random(3).build();
  anonymous.properties.resize(1);
  const std::string whole = writeAiger(anonymous, AigerEncoding::Binary);
  const size_t symbols = whole.find(anonymous.inputs.empty() ? "l0 reg0" : "i0 in0");
  for (size_t size = 0; size < symbols; ++size) EXPECT_NE(refusal(whole.substr(0, size)), "") << size;
  EXPECT_TRUE(mentions(refusal(whole.substr(0, symbols - 1)), "truncated"));
  EXPECT_TRUE(mentions(refusal("aag 2 0 0 1 2\n2\n2 4 1\n4 2 1\n"), "loop"));
  EXPECT_TRUE(mentions(refusal("aag 2 1 0 1 0\n2\n4\n"), "m.aig:3: literal 4 is not defined"));
  EXPECT_TRUE(mentions(refusal("aig 4000000000 4000000000 0 0 0\n"), "limit"));
}

TEST(Btor2, OperatorsMatchMachineArithmetic) {
  Aig aig;
  for (int a = 0; a < 16; ++a) {
    for (int b = 0; b < 16; ++b) {
      const int x = a < 8 ? a : a - 16;
      const int y = b < 8 ? b : b - 16;
      const std::vector<std::pair<const char*, int>> expected{{"add", a + b},
                                                              {"sub", a - b},
                                                              {"mul", a * b},
                                                              {"udiv", b ? a / b : 15},
                                                              {"urem", b ? a % b : a},
                                                              {"sdiv", y       ? x / y
                                                                       : x < 0 ? 1
                                                                               : -1},
                                                              {"srem", y ? x % y : x},
                                                              {"smod", y ? (x % y + y) % y : x},
                                                              {"sll", a << b},
                                                              {"srl", a >> b},
                                                              {"sra", x >> b},
                                                              {"rol", a << b % 4 | a >> (4 - b % 4)},
                                                              {"ror", a >> b % 4 | a << (4 - b % 4)},
                                                              {"slt", x < y},
                                                              {"sgte", x >= y},
                                                              {"ugt", a > b},
                                                              {"ulte", a <= b},
                                                              {"uaddo", a + b > 15},
                                                              {"usubo", a < b},
                                                              {"smulo", x * y < -8 || x * y > 7},
                                                              {"sdivo", x == -8 && y == -1}};
      for (const auto& [name, value] : expected)
        ASSERT_EQ(constantValue(applyBtor2Binary(aig, name, constantWord(a, 4), constantWord(b, 4)).value()),
                  value & 15)
            << name << " " << a << " " << b;
    }
  }
}

TEST(Btor2, ExpandsArrays) {
  const Circuit circuit = parseBtor2(
      "1 sort bitvec 1\n2 sort bitvec 2\n3 sort array 1 2\n4 state 3 mem\n5 zero 2\n6 init 3 4 5\n7 input 1 at\n"
      "8 read 2 4 7\n9 inc 2 8\n10 write 3 4 7 9\n11 next 3 4 10\n12 constd 2 -1\n13 eq 1 8 12\n14 bad 13 three\n",
      "m");
  EXPECT_EQ(circuit.properties[0].name, "three");
  EXPECT_EQ(StateGraph(circuit, targetsOf(circuit)).earliest(0), 3U);
  EXPECT_TRUE(mentions(refusalOf([] { parseBtor2("1 sort bitvec 32\n2 sort array 1 1\n", "m"); }),
                       "m:2: the array is past the limit"));
}

TEST(Vcd, NestsScopesAndWritesOnlyChanges) {
  const std::string vcd = writeVcd({{"u.count", {"00", "00", "01"}}, {"go", {"0", "1", "1"}}}, "top");
  EXPECT_TRUE(mentions(vcd, "$scope module u $end\n$var wire 2 % count $end\n$upscope $end\n"));
  EXPECT_TRUE(mentions(vcd, "#10\n1&\n#20\nb01 %\n#30\n"));
}

}  // namespace
}  // namespace cohort
