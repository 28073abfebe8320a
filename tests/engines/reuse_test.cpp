#include <gtest/gtest.h>

#include "core/circuit/words.hpp"
#include "engines/portfolio/solve.hpp"
#include "engines/reduce/needed_logic.hpp"
#include "engines/reuse/matching.hpp"

namespace cohort {
namespace {

Word addInputs(Circuit& circuit, size_t width) {
  Word word(width);
  for (Lit& bit : word) bit = circuit.addInput("in" + std::to_string(circuit.inputs.size()));
  return word;
}

Lit addRegister(Circuit& circuit, const std::string& name, Lit next) {
  const Lit latch = circuit.addLatch(name, Init::Zero);
  circuit.setNext(latch, next);
  return latch;
}

TEST(Completion, FitsANearMissToTheNewCircuit) {
  const auto lock = [](Circuit& circuit, uint64_t code) {
    return addRegister(circuit, "open", equalWords(circuit, addInputs(circuit, 40), constantWord(code, 40)));
  };
  Circuit before;
  Circuit after;
  const Findings old = solve(before, {lock(before, 0x123456789a)}, {}, {}, Budget());
  const Lit target = lock(after, 0x123456789b);
  const Seeds seeds{.traces = old.traces, .aims = {{0, 0, 1}}};
  EXPECT_EQ(solve(after, {target}, seeds, {}, Budget()).results[0].origin, Origin::Replayed);
  SolveOptions without;
  without.techniques.set(Technique::Completion, false);
  EXPECT_EQ(solve(after, {target}, seeds, without, Budget()).results[0].origin, Origin::Solved);
}

TEST(Implications, AProofSettlesTheWeakerProperty) {
  Circuit circuit;
  const Word in = addInputs(circuit, 2);
  const Lit a = addRegister(circuit, "a", in[0]);
  const Lit differ = circuit.makeXor(a, addRegister(circuit, "b", in[0]));
  const Findings findings =
      solve(circuit, {circuit.makeAnd(differ, in[1]), differ}, {}, {.engine = EngineChoice::Ic3}, Budget());
  EXPECT_EQ(findings.results[0].origin, Origin::Implied);
  EXPECT_EQ(findings.results[1].origin, Origin::Solved);
}

TEST(Matching, FollowsRenamesByStructureBehaviourOrPlace) {
  Circuit before;
  const Word a = addInputs(before, 3);
  const Clause old{addRegister(before, "same", before.makeAnd(a[0], a[1])),
                   addRegister(before, "restated", before.makeXor(a[0], a[1])),
                   addRegister(before, "u.changed[1]", a[2])};
  Circuit after;
  const Word b = addInputs(after, 3);
  const Lit changed = addRegister(after, "u.c[1]", after.makeOr(b[1], b[2]));
  const Lit restated = addRegister(after, "v.b", after.makeOr(after.makeAnd(b[0], ~b[1]), after.makeAnd(~b[0], b[1])));
  const Lit same = addRegister(after, "w.a", after.makeAnd(b[0], b[1]));
  Seeds seeds;
  HintMatcher(after, true).addLemmas(HintMatcher(before, true).detach({{old}}), seeds);
  EXPECT_EQ(seeds.lemmas, (std::vector<Clause>{{same, restated, changed}}));
}

TEST(Matching, TriesALemmaOnSiblingInstances) {
  Circuit circuit;
  const Lit first = addRegister(circuit, "lane[0].level[1]", falseLit);
  const Lit second = addRegister(circuit, "lane[1].level[1]", falseLit);
  HintMatcher matcher(circuit, true);
  Seeds seeds{{{~first}}};
  matcher.startOver(seeds);
  matcher.addSiblingLemmas(seeds);
  EXPECT_EQ(seeds.lemmas, (std::vector<Clause>{{~first}, {~second}}));
}

TEST(NeededLogic, LeavesOutWhatAProofDoesNotUse) {
  Circuit circuit;
  const Word in = addInputs(circuit, 2);
  const Lit data = addRegister(circuit, "data", in[0]);
  const Lit a = addRegister(circuit, "a", data);
  const Lit b = addRegister(circuit, "b", data);
  const Lit never = addRegister(circuit, "never", falseLit);
  const std::vector<Lit> targets{circuit.makeXor(a, b), circuit.makeAnd(never, in[1])};
  const auto needed = findNeededLatches(circuit, targets, Budget());
  EXPECT_EQ(needed[0][0] & 0b1110, 0b0110U);
  EXPECT_EQ(needed[1][0], 0b1000U);
}

}  // namespace
}  // namespace cohort
