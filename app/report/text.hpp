// What the command line prints.
#pragma once
#include "core/formats/waveform.hpp"
#include "core/insight/comparison.hpp"
#include "core/insight/tally.hpp"

namespace cohort {

/// A line with each rung's share of the answers.
std::string originsText(const std::array<size_t, originNames.size()>& origins);
/// Why a vacuous result is: "its guard is never true".
std::string vacuityOf(const PairResult& result, const Outcome& outcome);
/// A sentence for each of the first few reasons.
std::vector<std::string> vacuityNotes(const std::vector<Outcome>& outcomes);

/// A row per property with its counts, then the totals, where the answers came from, and what to look at next.
std::string summaryText(const Project& project, const std::vector<Variant>& variants,
                        const std::vector<Outcome>& outcomes, const Tally& tally);
std::string errorsText(const Project& project, const std::vector<Variant>& variants, const Tally& tally);
std::string listingText(const Project& project, const std::vector<Variant>& variants, const Tally& tally);
std::string changesText(const std::vector<Change>& changes, const RunOutcomes& after);
/// A row per signal and a column per step.
std::string wavesText(const std::vector<Wave>& waves);

}  // namespace cohort
