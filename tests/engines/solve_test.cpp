#include "engines/portfolio/solve.hpp"

#include <gtest/gtest.h>

#include "core/formats/aiger.hpp"
#include "engines/certify/certifier.hpp"
#include "engines/reduce/sweeper.hpp"
#include "tests/support/random_circuits.hpp"

namespace cohort {
namespace {

struct Lineup {
  const char* name;
  EngineChoice engine;
  std::vector<Technique> flipped;
  bool complete = true;
  unsigned threads = 1;

  [[nodiscard]] SolveOptions options() const {
    SolveOptions options{.engine = engine, .secondsPerTarget = complete ? 60 : 0.001, .threads = threads};
    for (const Technique technique : flipped) options.techniques.set(technique, !options.techniques[technique]);
    return options;
  }
};

/// Empty if the engine agrees with explicit-state search.
std::string disagreement(const Recipe& recipe, const Lineup& setup, const Seeds& seeds = {}) try {
  const Circuit circuit = recipe.build();
  const std::vector<Lit> targets = targetsOf(circuit);
  const StateGraph graph(circuit, targets);
  const Findings findings = solve(circuit, targets, seeds, setup.options(), Budget());
  for (size_t i = 0; i < targets.size(); ++i) {
    const auto depth = graph.earliest(i);
    const TargetResult& result = findings.results[i];
    if (result.status == Status::Open) {
      if (setup.complete) return "a target stays open";
      if (depth && result.depth > *depth) return "the depth claimed is too large";
    } else if ((result.status == Status::Reached) != depth.has_value()) {
      return "wrong answer";
    }
  }
  return {};
} catch (const InternalError& error) {
  return error.what();
}

class EveryEngine : public testing::TestWithParam<Lineup> {};

TEST_P(EveryEngine, AgreesWithExplicitStateSearch) {
  for (uint64_t seed = 0; seed < (GetParam().complete ? 1500 : 300); ++seed) {
    const Recipe recipe = Recipe::random(seed);
    const std::string fault = disagreement(recipe, GetParam());
    if (fault.empty()) continue;
    const Recipe small = recipe.shrunk([&](const Recipe& r) { return !disagreement(r, GetParam()).empty(); });
    FAIL() << "seed " << seed << ": " << fault << "\n" << writeAiger(small.build(), AigerEncoding::Ascii);
  }
}

TEST_P(EveryEngine, IsNotMisledByHintsFromAnotherCircuit) {
  Random random(5);
  for (uint64_t seed = 0; seed < (GetParam().complete ? 500 : 50); ++seed) {
    const Recipe recipe = Recipe::random(seed);
    const Circuit neighbour = recipe.build();
    const Findings findings = solve(neighbour, targetsOf(neighbour), {}, GetParam().options(), Budget());
    Seeds seeds{{}, findings.frames, findings.traces};
    for (const FrameLemma& lemma : findings.frames) seeds.lemmas.push_back(lemma.clause);
    for (uint32_t i = 0; i < findings.results.size(); ++i)
      if (findings.results[i].status == Status::Reached)
        seeds.aims.push_back({i, findings.results[i].trace, findings.results[i].depth});
    for (int junk = 0; junk < 10; ++junk) {
      const auto any = [&] { return neighbour.latches[random.below(neighbour.latches.size())].lit ^ random.oneIn(2); };
      seeds.lemmas.push_back({any(), any(), any()});
      seeds.frames.push_back({{any(), any()}, static_cast<uint16_t>(junk % 4), static_cast<FrameKind>(junk % 3)});
    }
    ASSERT_EQ(disagreement(recipe.mutated(random), GetParam(), seeds), "") << "seed " << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(
    Solve, EveryEngine,
    testing::Values(Lineup{"Auto", EngineChoice::Auto}, Lineup{"TwoThreads", EngineChoice::Auto, {}, true, 2},
                    Lineup{"Ic3", EngineChoice::Ic3}, Lineup{"Ic3Ordered", EngineChoice::Ic3, {Technique::Ic3Ordering}},
                    Lineup{"Ic3OtherRepair", EngineChoice::Ic3, {Technique::Repair, Technique::Completion}},
                    Lineup{"Ic3Signals", EngineChoice::Ic3, {Technique::InternalSignals}},
                    Lineup{"Ic3Localized", EngineChoice::Ic3, {Technique::Localization}},
                    Lineup{"CarForward", EngineChoice::CarForward}, Lineup{"CarBackward", EngineChoice::CarBackward},
                    Lineup{"CarPlain",
                           EngineChoice::CarBackward,
                           {Technique::Intersection, Technique::Rotation, Technique::Repair}},
                    Lineup{"Bmc", EngineChoice::Bmc, {}, false},
                    Lineup{"Induction", EngineChoice::Induction, {}, false}),
    [](const auto& info) { return info.param.name; });

TEST(Sweeper, MergesAreInductiveAndKeepEveryAnswer) {
  size_t merged = 0;
  for (uint64_t seed = 0; seed < 500; ++seed) {
    const Circuit circuit = Recipe::random(seed).build();
    Sweeper sweeper(circuit);
    ASSERT_TRUE(sweeper.advance(Budget()));
    merged += sweeper.merges().size();
    const Reduction reduction(circuit, targetsOf(circuit), sweeper.merges());
    ASSERT_NO_THROW(certifyUnreachable(circuit, {reduction.justification()}, {}, Budget())) << "seed " << seed;
    const StateGraph before(circuit, targetsOf(circuit));
    const StateGraph after(reduction.circuit(), reduction.targets());
    for (size_t i = 0; i < circuit.properties.size(); ++i)
      ASSERT_EQ(before.earliest(i), after.earliest(i)) << "seed " << seed;
  }
  EXPECT_GT(merged, 1000U);
}

}  // namespace
}  // namespace cohort
