#include "engines/certify/inductive_targets.hpp"

#include <gtest/gtest.h>

#include "core/circuit/words.hpp"
#include "engines/certify/certifier.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

TEST(InductiveTargets, AreUnreachableByExplicitSearchAndPassThePlainCertifier) {
  size_t deep = 0;
  for (uint64_t seed = 0; seed < 3000; ++seed) {
    const Circuit circuit = Recipe::random(seed).build();
    const std::vector<Lit> targets = targetsOf(circuit);
    const StateGraph graph(circuit, targets);
    const InductiveTargets found = certifyByInduction(circuit, targets, {}, {60, 5}, {});
    std::vector<Lit> proved;
    for (const size_t target : found.proved) {
      ASSERT_FALSE(graph.earliest(target)) << "seed " << seed;
      proved.push_back(targets[target]);
    }
    ASSERT_NO_THROW(certifyUnreachable(circuit, found.invariant, proved, {})) << "seed " << seed;
    deep += !found.invariant.empty() && found.invariant.back().depth > 1;
  }
  EXPECT_GT(deep, 50U);
}

TEST(InductiveTargets, LeanOnWhatIsExcludedAndSplitWideComparisons) {
  // Two wide counters that stay equal, and a flag that notices if they do not.
  Circuit circuit;
  Word step;
  Word left;
  Word right;
  for (int bit = 0; bit < 64; ++bit) {
    step.push_back(circuit.addInput({}));
    left.push_back(circuit.addLatch({}, Init::Zero));
    right.push_back(circuit.addLatch({}, Init::Zero));
  }
  const Word leftNext = add(circuit, left, step);
  const Word rightNext = subtract(circuit, right, negate(circuit, step));
  for (size_t bit = 0; bit < step.size(); ++bit) {
    circuit.setNext(left[bit], leftNext[bit]);
    circuit.setNext(right[bit], rightNext[bit]);
  }
  const Lit differ = ~equalWords(circuit, left, right);
  const Lit noticed = circuit.addLatch({}, Init::Zero);
  circuit.setNext(noticed, circuit.makeAnd(differ, circuit.addInput({})));
  EXPECT_EQ(certifyByInduction(circuit, {&differ, 1}, {}, {600, 1}, {}).proved.size(), 1U);
  EXPECT_TRUE(certifyByInduction(circuit, {&noticed, 1}, {}, {600, 3}, {}).proved.empty());
  EXPECT_EQ(certifyByInduction(circuit, {&noticed, 1}, {&differ, 1}, {600, 1}, {}).proved.size(), 1U);
}

}  // namespace
}  // namespace cohort
