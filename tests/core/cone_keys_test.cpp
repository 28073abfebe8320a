#include "core/plan/groups.hpp"

#include <gtest/gtest.h>

#include <map>

#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

TEST(ConeKeys, EqualKeysMeanEqualAnswers) {
  Random random;
  std::map<Key, std::optional<uint32_t>> answers;
  size_t duplicates = 0;
  for (uint64_t seed = 0; seed < 200; ++seed) {
    Recipe recipe = Recipe::random(seed);
    for (int edit = 0; edit < 8; ++edit, recipe = recipe.mutated(random)) {
      const Circuit circuit = recipe.build();
      const StateGraph graph(circuit, targetsOf(circuit));
      const std::vector<Cone> cones = computeCones(circuit);
      for (size_t i = 0; i < cones.size(); ++i) {
        const auto [entry, isNew] = answers.try_emplace(cones[i].key, graph.earliest(i));
        duplicates += !isNew;
        ASSERT_EQ(entry->second, graph.earliest(i)) << "seed " << seed;
      }
    }
  }
  EXPECT_GT(duplicates, 1000U);
}

TEST(ConeKeys, IgnoreNamesButNotWhichFreeValueIsWhich) {
  Circuit circuit;
  const Lit a = circuit.addInput("a");
  const Lit b = circuit.addInput("b");
  const auto delayed = [&](Lit input) {
    const Lit latch = circuit.addLatch("r", Init::Zero);
    circuit.setNext(latch, input);
    return latch;
  };
  for (const auto& [x, y] : {std::pair(a, a), std::pair(b, b), std::pair(a, b)}) {
    const Lit first = delayed(x);
    circuit.properties.push_back({.target = circuit.makeXor(first, delayed(y))});
  }
  const std::vector<Cone> cones = computeCones(circuit);
  EXPECT_EQ(cones[0].key, cones[1].key);
  EXPECT_NE(cones[0].key, cones[2].key);
  circuit.assumptions.push_back({a});
  EXPECT_NE(computeCones(circuit)[0].key, computeCones(circuit)[1].key);
}

TEST(ConeKeys, LargeSeparateConesFormSeparateGroups) {
  Circuit circuit;
  for (int chain = 0; chain < 2; ++chain) {
    Lit last = circuit.addInput("in");
    for (int stage = 0; stage < 400; ++stage) {
      const Lit latch = circuit.addLatch("r", Init::Zero);
      circuit.setNext(latch, last);
      last = latch;
      if (stage >= 398) circuit.properties.push_back({.target = latch});
    }
  }
  EXPECT_EQ(groupByCone(computeCones(circuit), {0, 1, 2, 3}), (std::vector<std::vector<size_t>>{{0, 1}, {2, 3}}));
}

}  // namespace
}  // namespace cohort
