#include "app/report/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/base/text.hpp"
#include "core/insight/influence.hpp"
#include "core/insight/rules.hpp"

namespace cohort {
namespace {

using TextTable = std::vector<std::vector<std::string>>;

constexpr size_t stepsPerBlock = 20;

/// The first column is aligned left and the others right. Each remark follows the row of the same number.
std::string aligned(const TextTable& table, const std::vector<std::string>& remarks = {}) {
  std::vector<size_t> widths(table[0].size());
  for (const auto& row : table)
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  std::string out;
  for (const auto& row : table) {
    out += fmt::format("{:<{}}", row[0], widths[0]);
    for (size_t i = 1; i < row.size(); ++i) out += fmt::format("  {:>{}}", row[i], widths[i]);
    const size_t index = &row - table.data();
    out += (index < remarks.size() && !remarks[index].empty() ? "  " + remarks[index] : "") + '\n';
  }
  return out;
}

std::string verdictTable(const Tally& tally, const Influence& influence) {
  std::vector<size_t> columns;
  for (size_t i = 0; i < verdictNames.size(); ++i)
    if (tally.total.verdicts[i]) columns.push_back(i);
  TextTable table{{"property"}};
  for (const size_t i : columns) table[0].emplace_back(verdictNames[i]);
  std::vector<std::string> remarks{influence.deciding.empty() ? "" : "depends on"};
  const auto addRow = [&](const std::string& name, const PropertyTally& counts) {
    const auto deciding = influence.deciding.find(counts.name);
    remarks.push_back(deciding == influence.deciding.end() ? "" : join(deciding->second, ", "));
    auto& row = table.emplace_back(1, name);
    for (const size_t i : columns) {
      row.push_back(counts.verdicts[i] ? withCommas(counts.verdicts[i]) : ".");
      if (static_cast<Verdict>(i) == Verdict::Fails && counts.expectedFailures)
        row.back() += " (" + withCommas(counts.expectedFailures) + " expected)";
    }
  };
  // Failures go last, where a terminal leaves them in view.
  for (const bool failing : {false, true})
    for (const PropertyTally& property : tally.properties)
      if (property.firstSurprise.has_value() == failing) addRow(property.name, property);
  if (tally.properties.size() > 1) addRow("all", tally.total);
  return aligned(table, remarks);
}

/// Longer rules are for `cohort explain`.
constexpr size_t maxTermsInSummary = 4;

std::string rulesText(const Matrix& matrix) {
  if (matrix.variants.size() < 2) return {};
  RuleFinder finder(matrix, maxTermsInSummary);
  std::string out;
  std::vector<std::string> longer;
  for (size_t row = 0; row < matrix.rows.size(); ++row) {
    const Rule& rule = finder.ruleFor(row, Topic::Fails);
    if (!rule.terms.empty()) out += matrix.rows[row].name + " " + sentenceOf(rule, Topic::Fails) + "\n";
    if (rule.terms.empty() && rule.variants) longer.push_back(matrix.rows[row].name);
  }
  if (!longer.empty())
    out += fmt::format("Too long to show here: {}, as in cohort explain {}\n", counted(longer.size(), "rule"),
                       shellWord(longer[0]));
  return out.empty() ? out : "\n" + out;
}

}  // namespace

std::string originsText(const std::array<size_t, originNames.size()>& origins) {
  const auto total = static_cast<double>(std::accumulate(origins.begin(), origins.end(), size_t{0}));
  std::vector<std::string> parts;
  for (size_t i = 0; i < origins.size(); ++i)
    if (origins[i])
      parts.push_back(fmt::format("{} {} ({:.0f}%)", withCommas(origins[i]), originNames[i],
                                  100 * static_cast<double>(origins[i]) / total));
  return parts.empty() ? "" : "Answers: " + join(parts, ", ") + "\n";
}

std::string vacuityOf(const PairResult& result, const Outcome& outcome) {
  if (result.depth == guardNeverReached) return "its guard is never true";
  if (result.depth == noFairRun) return "no endless run meets the assumptions";
  const std::string steps = result.depth ? "end every run within " + counted(result.depth, "step") : "admit no run";
  const bool named = outcome.deadEnd && !outcome.deadEnd->assumptions.empty();
  return "the assumptions " + steps + (named ? ": " + join(outcome.deadEnd->assumptions, ", ") : "");
}

std::vector<std::string> vacuityNotes(const std::vector<Outcome>& outcomes) {
  constexpr size_t maxNotes = 6;
  std::map<std::string, size_t> reasons;
  for (const Outcome& outcome : outcomes)
    for (const PairResult& result : outcome.results)
      if (result.verdict == Verdict::Vacuous) ++reasons[vacuityOf(result, outcome)];
  std::vector<std::string> notes;
  for (const auto& [reason, pairs] : reasons)
    if (notes.size() < maxNotes) notes.push_back(fmt::format("Vacuous in {}: {}.", counted(pairs, "pair"), reason));
  return notes;
}

std::string summaryText(const Project& project, const std::vector<Variant>& variants,
                        const std::vector<Outcome>& outcomes, const Tally& tally) {
  if (tally.properties.empty()) return {};
  const Matrix matrix(project, variants, outcomes);
  const Influence influence(matrix);
  std::string out = verdictTable(tally, influence) + rulesText(matrix);
  out += fmt::format("\n{}: {}, {}, {}\n", project.name, counted(variants.size(), "variant"),
                     counted(tally.properties.size(), "property", "properties"), counted(tally.pairs(), "pair"));
  out += originsText(tally.origins);
  if (!influence.idle.empty()) out += "No verdict depends on: " + join(influence.idle, ", ") + "\n";
  if (tally.expectedButHolding)
    out += "Expected to fail, but holding: " + counted(tally.expectedButHolding, "pair") + "\n";
  for (const std::string& reason : vacuityNotes(outcomes)) out += reason + "\n";
  if (!tally.withoutRuns.empty()) {
    const auto& first = outcomes[tally.withoutRuns[0]].deadEnd;
    out += "The assumptions contradict each other in " + counted(tally.withoutRuns.size(), "variant") +
           (first && tally.total.verdicts[static_cast<size_t>(Verdict::Vacuous)] == 0
                ? ": " + join(first->assumptions, ", ")
                : "") +
           ".\n";
  }
  uint32_t clearSteps = UINT32_MAX;
  for (const Outcome& outcome : outcomes)
    for (const PairResult& result : outcome.results)
      if (result.verdict == Verdict::Unknown) clearSteps = std::min(clearSteps, result.depth);
  if (clearSteps != UINT32_MAX)
    out += fmt::format("Unknown pairs are clear for at least {}. A rerun goes on from the stored frames.\n",
                       counted(clearSteps, "step"));
  return out;
}

std::string errorsText(const Project& project, const std::vector<Variant>& variants, const Tally& tally) {
  std::string out;
  for (const auto& [message, affected] : tally.errors) {
    out += "error: " + message + "\n";
    const std::string first = describe(project, variants[affected[0]]);
    if (!first.empty())
      out +=
          "  in " + first + (affected.size() > 1 ? " and " + counted(affected.size() - 1, "other variant") : "") + "\n";
  }
  return out;
}

std::string listingText(const Project& project, const std::vector<Variant>& variants, const Tally& tally) {
  std::string out = counted(variants.size(), "variant") + "\n";
  for (const Variant& variant : variants)
    out += "  " + (variant.empty() ? "(defaults)" : describe(project, variant)) + "\n";
  out += counted(tally.properties.size(), "property", "properties") + "\n";
  for (const PropertyTally& property : tally.properties) {
    const size_t present = property.count(Verdict::Unknown);
    out +=
        "  " + property.name + (present < variants.size() ? "  (in " + counted(present, "variant") + ")" : "") + "\n";
  }
  return out;
}

std::string changesText(const std::vector<Change>& changes, const RunOutcomes& after) {
  const auto name = [](std::optional<Verdict> verdict) { return verdict ? nameOf(*verdict) : "absent"; };
  std::string out = changes.empty() ? "No verdict changed.\n" : "";
  std::optional<bool> section;
  for (const Change& change : changes) {
    if (section != change.isRegression()) out += change.isRegression() ? "Regressions\n" : "Other changes\n";
    section = change.isRegression();
    out += fmt::format("  {}: {} -> {}  {}\n", change.property.empty() ? "(whole variant)" : change.property,
                       name(change.before), name(change.after), change.variant);
  }
  std::array<size_t, originNames.size()> origins{};
  for (const auto& [variant, outcome] : after)
    for (const PairResult& result : outcome.results)
      origins[static_cast<size_t>(result.origin)] += isSettled(result.verdict);
  return out + originsText(origins);
}

std::string wavesText(const std::vector<Wave>& waves) {
  std::string out;
  const size_t steps = waves.empty() ? 0 : waves[0].values.size();
  for (size_t first = 0; first < steps; first += stepsPerBlock) {
    TextTable table{{"step"}};
    for (const Wave& wave : waves) table.push_back({wave.name});
    for (size_t step = first; step < std::min(first + stepsPerBlock, steps); ++step) {
      table[0].push_back(std::to_string(step));
      for (size_t i = 0; i < waves.size(); ++i) table[i + 1].push_back(inRadix(waves[i].values[step], Radix::Auto));
    }
    out += "\n" + aligned(table);
  }
  return out;
}

}  // namespace cohort
