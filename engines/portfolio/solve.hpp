#pragma once
#include <map>

#include "core/base/techniques.hpp"
#include "engines/abstraction/cooperation.hpp"

namespace cohort {

enum class EngineChoice : uint8_t { Auto, Ic3, CarForward, CarBackward, Bmc, Induction, Predicate, Value, Cooperation };
inline constexpr std::array<std::string_view, 9> engineNames{
    "auto", "ic3", "car-forward", "car-backward", "bmc", "induction", "predicate", "value", "coveritest"};

/// By engine name, from 0 to 1: how often it has been of use.
using EngineRecord = std::map<std::string, double>;

struct SolveOptions {
  EngineChoice engine = EngineChoice::Auto;
  Techniques techniques;
  double secondsPerTarget = 60;
  size_t memoryMegabytes = 0;  // of the whole process; 0 for no limit
  unsigned threads = 1;
  EngineRecord record;  // on similar circuits
  cfa::Exchange exchange = cfa::Exchange::Graph;
  cfa::Cooperation* analyses = nullptr;  // of a C program, aimed at the targets, if they are to outlive the search
};

struct Findings {
  std::vector<TargetResult> results;  // per target
  std::vector<Trace> traces;
  Invariant invariant;  // excludes every unreachable target
  std::vector<FrameLemma> frames;
  std::vector<std::string> predicates;
  SearchCounts counts;
  EngineRecord record;  // of the engines that had a turn
};

/// Decides for each target whether some run that meets the assumptions makes it true. Every answer has passed the
/// certifier. Targets stay open when time or memory runs out, or the budget is cancelled.
Findings solve(const Circuit& circuit, const std::vector<Lit>& targets, const Seeds& seeds, const SolveOptions& options,
               const Budget& budget);

}  // namespace cohort
