#include "engines/certify/certifier.hpp"

#include <gtest/gtest.h>

#include "core/circuit/simulator.hpp"
#include "core/circuit/words.hpp"
#include "engines/certify/witness_circuit.hpp"

namespace cohort {
namespace {

/// Counts 0, 1, 2, 0, ... while `go` is high.
struct Counter : testing::Test {
  Circuit circuit;
  Lit go = circuit.addInput("go");
  Word count{circuit.addLatch("c0", Init::Zero), circuit.addLatch("c1", Init::Zero),
             circuit.addLatch("c2", Init::Zero)};

  Counter() {
    const Word stepped = muxWords(circuit, is(2), constantWord(0, 3), add(circuit, count, constantWord(1, 3)));
    for (size_t bit = 0; bit < 3; ++bit) circuit.setNext(count[bit], circuit.makeMux(go, stepped[bit], count[bit]));
  }
  Lit is(uint64_t value) { return equalWords(circuit, count, constantWord(value, 3)); }
  void certify(const Invariant& invariant, Lit target) { certifyUnreachable(circuit, invariant, {&target, 1}, {}); }
};

TEST_F(Counter, AcceptsAnInvariantAndRejectsEachKindOfDamage) {
  const Clause belowFour{~count[2]};
  const Clause notThree{~count[0], ~count[1]};
  EXPECT_NO_THROW(certify({{{belowFour, notThree}}}, is(5)));
  EXPECT_THROW(certify({{{belowFour}}}, is(5)), InternalError);
  EXPECT_THROW(certify({{{belowFour, notThree}}}, is(2)), InternalError);
  EXPECT_THROW(certify({{{{falseLit}}}}, is(2)), InternalError);
  EXPECT_THROW(certify({{{{~is(1)}}, 0}}, is(1)), InternalError);
  EXPECT_THROW(certify({{{{Lit::of(9999)}}}}, is(5)), InternalError);
}

TEST_F(Counter, DeepInductionStillNeedsItsBaseCase) {
  circuit.assumptions.push_back({go});
  EXPECT_NO_THROW(certify({{{{~is(5)}}, 3}}, is(5)));
  EXPECT_THROW(certify({{{{~is(5)}}, 2}}, is(5)), InternalError);
  EXPECT_THROW(certify({{{{~is(2)}}, 9}}, is(2)), InternalError);
}

TEST_F(Counter, AcceptsATraceAndRejectsEachKindOfDamage) {
  Trace trace{std::vector<bool>(3), {{true}, {true}, {false}}};
  const std::vector<ReachClaim> claims{{is(2), 2}};
  EXPECT_NO_THROW(certifyTrace(circuit, trace, claims));
  EXPECT_THROW(certifyTrace(circuit, {{true, false, false}, {{true}, {false}, {false}}}, claims), InternalError);
  EXPECT_THROW(certifyTrace(circuit, blankTrace(circuit, 2), claims), InternalError);
  circuit.assumptions.push_back({go});
  EXPECT_THROW(certifyTrace(circuit, trace, claims), InternalError);
}

TEST_F(Counter, ChecksDeadEnds) {
  circuit.assumptions = {{go}, {~is(2)}};
  EXPECT_NO_THROW(certifyDeadEnd(circuit, 3, {}));
  EXPECT_THROW(certifyDeadEnd(circuit, 2, {}), InternalError);
}

TEST_F(Counter, AWitnessCircuitIsInductiveByItself) {
  const Lit target = is(5);
  circuit.assumptions.push_back({go});
  for (const Invariant& invariant : {Invariant{{{{~count[2]}, {~count[0], ~count[1]}}}}, Invariant{{{{~target}}, 3}}}) {
    const Circuit witness = witnessCircuit(circuit, invariant, target);
    EXPECT_NO_THROW(certifyUnreachable(witness, {{{{~witness.properties[0].target}}}}, {&target, 1}, {}));
  }
}

}  // namespace
}  // namespace cohort
