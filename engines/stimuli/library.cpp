#include "engines/stimuli/library.hpp"

#include <numeric>

#include "core/base/bytes.hpp"
#include "engines/certify/certifier.hpp"

namespace cohort::stimuli {
namespace {

/// Keeps the work per variant from growing with the space.
constexpr size_t maxTestsTried = 512;
constexpr size_t circuitsRemembered = 3;

Trace upToLastHit(Trace trace, const Hits& hits) {
  trace.steps.resize(hits.back().step + 1);
  return trace;
}

}  // namespace

Library::Library(const std::string& saved) {
  try {
    for (ByteReader reader(saved); !reader.atEnd();)
      if (Hints test = decodeHints(reader.text()); test.seeds.traces.size() == 1) tests_.push_back(std::move(test));
  } catch (const MalformedBytes&) {
    tests_.clear();
  }
  lastUseful_.resize(earlier_ = tests_.size());
}

std::string Library::save() const {
  ByteWriter out;
  for (const auto& [test, number] : suite_) out.text(encodeHints(tests_[test]));
  return out.bytes();
}

std::vector<size_t> Library::candidates(const std::vector<size_t>& more) const {
  std::vector<size_t> tests(tests_.size());
  std::iota(tests.begin(), tests.end(), 0);
  std::stable_sort(tests.begin(), tests.end(), [&](size_t a, size_t b) { return lastUseful_[a] > lastUseful_[b]; });
  tests.resize(std::min(tests.size(), maxTestsTried));
  tests.insert(tests.end(), more.begin(), more.end());
  std::sort(tests.begin(), tests.end());
  tests.erase(std::unique(tests.begin(), tests.end()), tests.end());
  return tests;
}

std::vector<Trace> Library::tracesOf(const std::vector<size_t>& tests, const HintMatcher& matcher) const {
  Seeds seeds;
  for (const size_t test : tests) matcher.addTraces(tests_[test], seeds);
  return std::move(seeds.traces);
}

std::vector<TargetResult> Library::cover(const Circuit& circuit, const Hints& related, const SolveOptions& options,
                                         const Budget& budget, std::vector<size_t>& needed) {
  ++calls_;
  HintMatcher matcher(circuit, false);
  std::vector<TargetResult> results(circuit.properties.size());
  std::vector<size_t> tests = options.techniques[Technique::Replay] ? candidates({}) : std::vector<size_t>{};
  Seeds seeds{.traces = tracesOf(tests, matcher)};
  std::vector<Hits> hits = hitsOf(circuit, seeds.traces, budget.uncapped());
  for (const Hits& ofTest : hits)
    for (const Hit& hit : ofTest) results[hit.goal] = {.status = Status::Reached, .origin = Origin::Replayed};

  std::vector<size_t> open;
  std::vector<Lit> targets;
  for (size_t goal = 0; goal < results.size(); ++goal) {
    if (results[goal].status != Status::Open) continue;
    open.push_back(goal);
    targets.push_back(circuit.properties[goal].target);
  }
  Findings findings;
  if (!open.empty()) {
    if (options.techniques[Technique::Lemmas]) {
      matcher.addLemmas(related, seeds);
      for (const Hints& earlier : lemmas_) matcher.addLemmas(earlier, seeds);
    }
    findings = solve(circuit, targets, seeds, options, budget);
    for (size_t i = 0; i < open.size(); ++i) results[open[i]] = findings.results[i];
    Seeds learnt;
    for (const InvariantStage& stage : findings.invariant)
      learnt.lemmas.insert(learnt.lemmas.end(), stage.clauses.begin(), stage.clauses.end());
    if (!learnt.lemmas.empty()) lemmas_.push_front(matcher.detach(std::move(learnt)));
    if (lemmas_.size() > circuitsRemembered) lemmas_.pop_back();
  }

  const size_t known = tests.size();
  for (Hits& ofTrace : hitsOf(circuit, findings.traces, {})) hits.push_back(std::move(ofTrace));
  std::vector<bool> isKnown(known, true);
  isKnown.resize(hits.size());
  keepFewest(hits, isKnown, results.size());
  for (size_t i = 0; i < hits.size(); ++i) {
    if (hits[i].empty()) continue;
    needed.push_back(i < known ? tests[i] : tests_.size());
    if (i >= known) tests_.push_back(matcher.detach({.traces = {findings.traces[i - known]}}));
    lastUseful_.resize(tests_.size());
    lastUseful_[needed.back()] = calls_;
  }
  return results;
}

std::vector<Use> Library::choose(const Circuit& circuit, const std::vector<size_t>& needed) {
  ++calls_;
  const std::vector<size_t> tests = candidates(needed);
  const std::vector<Trace> traces = tracesOf(tests, HintMatcher(circuit, false));
  std::vector<Hits> hits = hitsOf(circuit, traces, {});
  std::vector<bool> inSuite;
  inSuite.reserve(tests.size());
  for (const size_t test : tests) inSuite.push_back(suite_.contains(test));
  keepFewest(hits, inSuite, circuit.properties.size());
  std::vector<Use> uses;
  for (size_t i = 0; i < tests.size(); ++i) {
    if (hits[i].empty()) continue;
    lastUseful_[tests[i]] = calls_;
    uses.push_back(
        {suite_.try_emplace(tests[i], suite_.size()).first->second, upToLastHit(traces[i], hits[i]), hits[i]});
    std::vector<ReachClaim> claims;
    for (const Hit& hit : hits[i]) claims.push_back({circuit.properties[hit.goal].target, hit.step});
    certifyTrace(circuit, uses.back().trace, claims);
  }
  return uses;
}

}  // namespace cohort::stimuli
