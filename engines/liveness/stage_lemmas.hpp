// A k-liveness proof as hints. The stages of the chain belong to no variant, so a lemma "after n stages, C" is kept as
// the frame lemma C at level n.
#pragma once
#include "core/circuit/hints.hpp"
#include "engines/certify/liveness_translation.hpp"

namespace cohort {

std::vector<FrameLemma> toStageLemmas(const Circuit& original, const CountingTranslation& counting,
                                      const Invariant& proof);

/// Adds the lemmas to `lemmas`, and returns the last stage that they speak of.
size_t adoptStageLemmas(std::span<const FrameLemma> frames, CountingTranslation& counting, std::vector<Clause>& lemmas);

}  // namespace cohort
