#include "app/runner/vacuity.hpp"

#include "engines/certify/certifier.hpp"
#include "engines/reduce/dead_end.hpp"

namespace cohort {
namespace {

/// Short enough to let it finish when the run is being stopped.
constexpr double secondsForDeadEnd = 0.5;

}  // namespace

void markVacuous(const Circuit& circuit, std::vector<PairResult>& results, const Budget& budget) {
  const auto holds = [](const PairResult& result) {
    return result.verdict == Verdict::Holds && result.origin != Origin::Duplicate;
  };
  if (std::none_of(results.begin(), results.end(), holds)) return;
  const auto length = findDeadEnd(circuit, Budget().slice(secondsForDeadEnd));
  if (!length) return;
  certifyDeadEnd(circuit, *length, budget.uncapped());
  for (PairResult& result : results) {
    if (result.verdict != Verdict::Holds) continue;
    result.verdict = Verdict::Vacuous;
    result.depth = static_cast<uint32_t>(*length - 1);
  }
}

}  // namespace cohort
