#include "engines/certify/liveness_translation.hpp"
#include "engines/portfolio/properties.hpp"
#include "tests/support/errors.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

/// The first target recurs, and the negations of some others are fairness constraints.
Circuit liveCircuit(const Recipe& recipe, size_t fairness) {
  Circuit circuit = recipe.build();
  const std::vector<Lit> targets = targetsOf(circuit);
  circuit.properties = {{"live", PropertyKind::Live, falseLit, trueLit, {targets[0]}}};
  for (size_t i = 1; i < targets.size() && i <= fairness; ++i) circuit.fairness.push_back({~targets[i]});
  return circuit;
}

TEST(Liveness, AgreesWithExplicitSearchColdAndWithAnotherCircuitsHints) {
  std::map<std::pair<Status, Origin>, size_t> seen;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    const Recipe recipe = Recipe::random(seed);
    Seeds hints;
    for (const Recipe& variant : {recipe, recipe, recipe.mutated(random)}) {
      const Circuit circuit = liveCircuit(variant, seed % 3);
      const std::vector<Lit> conditions = recurringConditions(circuit, circuit.properties.data());
      const bool violated = StateGraph(circuit, conditions).hasFairCycle(0);
      if (circuit.latches.size() != recipe.inits.size() || circuit.inputs.size() != recipe.inputs) hints = {};
      const PropertyFindings found = solveProperties(circuit, {0}, hints, {}, {});
      const TargetResult& result = found.results[0];
      ASSERT_EQ(result.status, violated ? Status::Reached : Status::Unreachable) << "seed " << seed;
      ++seen[{result.status, result.origin}];
      hints = {.frames = found.frames, .traces = found.traces};
      if (!violated) continue;
      const Trace lasso = readableTrace(circuit, circuit.properties[0], found.traces[result.trace], result.depth, {});
      EXPECT_TRUE(lasso.loop && lasso.steps.size() <= result.depth + 1) << "seed " << seed;
    }
  }
  EXPECT_GT((seen[{Status::Reached, Origin::Replayed}]), 20U);
  EXPECT_GT((seen[{Status::Unreachable, Origin::Reused}]), 20U);
}

TEST(Liveness, TheCertifierRejectsLassosThatAreOpenOrUnfair) {
  Circuit circuit;
  const Lit toggle = circuit.addLatch("toggle", Init::Zero);
  circuit.setNext(toggle, circuit.makeXor(toggle, circuit.addInput("flip")));
  const auto certify = [&](std::vector<std::vector<bool>> steps, uint32_t loop) {
    certifyLasso(circuit, {{false}, std::move(steps), loop}, {&toggle, 1});
  };
  EXPECT_NO_THROW(certify({{true}, {true}}, 0));
  EXPECT_THROW(certify({{true}, {true}}, 1), InternalError);
  EXPECT_THROW(certify({{true}, {true}, {false}}, 2), InternalError);
  EXPECT_THROW(certify({{true}}, 1), InternalError);
}

}  // namespace
}  // namespace cohort
