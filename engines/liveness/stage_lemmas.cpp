#include "engines/liveness/stage_lemmas.hpp"

#include <algorithm>

namespace cohort {

std::vector<FrameLemma> toStageLemmas(const Circuit& original, const CountingTranslation& counting,
                                      const Invariant& proof) {
  const Circuit& circuit = counting.circuit();
  const auto isStage = [&](Lit lit) { return lit.node() >= original.size(); };
  const auto fits = [&](Lit lit) {
    return lit.node() < circuit.size() && circuit.isLatch(lit.node()) && (!isStage(lit) || lit.negated());
  };
  std::vector<FrameLemma> frames;
  for (const InvariantStage& stage : proof) {
    for (const Clause& clause : stage.clauses) {
      if (!std::ranges::all_of(clause, fits)) continue;
      FrameLemma lemma{clause, 0, FrameKind::Liveness};
      std::erase_if(lemma.clause, isStage);
      for (const Lit lit : clause)
        if (isStage(lit))
          lemma.level = std::max<uint16_t>(lemma.level, circuit.leafIndex(lit.node()) - original.latches.size() + 1);
      frames.push_back(std::move(lemma));
    }
  }
  return frames;
}

size_t adoptStageLemmas(std::span<const FrameLemma> frames, CountingTranslation& counting,
                        std::vector<Clause>& lemmas) {
  size_t last = 0;
  for (const FrameLemma& lemma : frames) {
    if (lemma.kind != FrameKind::Liveness) continue;
    lemmas.push_back(lemma.clause);
    if (lemma.level == 0) continue;
    lemmas.back().push_back(~counting.stage(lemma.level - 1));
    last = std::max<size_t>(last, lemma.level - 1);
  }
  for (size_t index = 0; index < last; ++index) lemmas.push_back({counting.stage(index), ~counting.stage(index + 1)});
  return last;
}

}  // namespace cohort
