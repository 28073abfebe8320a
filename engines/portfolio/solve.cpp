// One circuit's way up the reuse ladder: replay, inductive lemmas, then search. If sweeping shrinks the circuit on the
// way, the search starts again on the smaller one with what it has learnt.
#include "engines/portfolio/solve.hpp"

#include "engines/bounded/simulation.hpp"
#include "engines/certify/certifier.hpp"
#include "engines/portfolio/lineup.hpp"
#include "engines/reduce/sweeper.hpp"
#include "engines/reuse/completion.hpp"
#include "engines/reuse/implications.hpp"
#include "engines/reuse/trimming.hpp"

namespace cohort {
namespace {

constexpr size_t firstRandomSteps = 24;
constexpr size_t maxStoredFrameLemmas = 50'000;

/// Sweeping as a contestant. It settles nothing itself, but may end the contest.
class Sweeping final : public Engine {
 public:
  Sweeping(const Board& board, std::vector<Merge>& merges, StopFlag& worthRestarting)
      : board_(board), sweeper_(board.circuit()), merges_(merges), worthRestarting_(worthRestarting) {}

  bool advance(const Budget& budget) override {
    if (!sweeper_.advance(budget)) return true;
    merges_ = sweeper_.merges();
    const Circuit& before = board_.circuit();
    const Reduction reduction(before, board_.targets(), merges_);
    const Circuit& after = reduction.circuit();
    worthRestarting_ = after.latches.size() * 20 < before.latches.size() * 19 || after.size() * 5 < before.size() * 4;
    return false;
  }

 private:
  const Board& board_;
  Sweeper sweeper_;
  std::vector<Merge>& merges_;
  StopFlag& worthRestarting_;
};

std::vector<Lit> targetsWith(Status status, const std::vector<Lit>& targets, const std::vector<TargetResult>& results) {
  std::vector<Lit> chosen;
  for (size_t i = 0; i < targets.size(); ++i)
    if (results[i].status == status) chosen.push_back(targets[i]);
  return chosen;
}

Findings search(const Circuit& circuit, const std::vector<Lit>& targets, const Seeds& seeds,
                const std::vector<Merge>& merges, const SolveOptions& options, const Budget& budget, double start);

/// The search on one reduced circuit. Its findings are in that circuit's terms.
class Attempt {
 public:
  Attempt(const Reduction& reduction, Seeds seeds, const SolveOptions& options, const Budget& budget, double start)
      : reduction_(reduction),
        board_(reduction.circuit(), reduction.targets()),
        seeds_(std::move(seeds)),
        options_(options),
        budget_(budget),
        start_(start) {}

  Findings run() {
    for (size_t target = 0; target < board_.targets().size(); ++target)
      if (board_.targets()[target] == falseLit) board_.postProof(target, Origin::Solved);
    try {
      simulate();
      if (!board_.finished()) prove();
    } catch (const Interrupted&) {
      // What is on the board stands.
    }
    collect();
    if (worthRestarting_ && !board_.finished()) restartMerged();
    return std::move(findings_);
  }

 private:
  [[nodiscard]] Budget timeLeft() const {
    const auto open = static_cast<double>(board_.openTargets().size());
    return budget_.slice(start_ + options_.secondsPerTarget * open - secondsNow());
  }

  void simulate() {
    if (board_.finished()) return;
    Simulation simulation(board_);
    const Budget budget = timeLeft().until(board_.finished());
    simulation.replay(seeds_.traces, budget);
    if (options_.engine == EngineChoice::Auto) simulation.runRandomly(firstRandomSteps, budget);
    std::erase_if(seeds_.lemmas, [&](const Clause& lemma) { return !simulation.heldSoFar(lemma); });
  }

  void prove() {
    std::vector<Lit> open;
    for (const size_t target : board_.openTargets()) open.push_back(board_.targets()[target]);
    network_.emplace(board_.circuit(), open);
    auto ic3 = std::make_unique<Ic3>(board_, *network_, mainIc3Options(options_.techniques));
    if (!seeds_.lemmas.empty()) ic3->adoptInvariants(seeds_.lemmas, timeLeft());
    if (options_.techniques[Technique::Completion] && !board_.finished())
      completeTraces(board_, *network_, seeds_, timeLeft());
    findings_.counts = ic3->counts();
    if (board_.finished()) return;
    findings_.counts = {};
    searched_ = true;
    ic3->adoptFrames(seeds_.frames);
    if (options_.techniques[Technique::Implications] && board_.openTargets().size() > 1)
      board_.setImplications(findImplications(board_, *network_, timeLeft().slice(0.05)));

    std::vector<Contestant> lineup = makeLineup(board_, reduction_, *network_, seeds_, std::move(ic3), options_);
    if (options_.techniques[Technique::Sweeping] && options_.engine == EngineChoice::Auto)
      lineup.push_back(
          {"sweeping", [&] { return std::make_unique<Sweeping>(board_, merges_, worthRestarting_); }, 0.4, 0.03});
    weighByRecord(lineup, options_.record);
    Scheduler scheduler(board_, std::move(lineup));
    scheduler.run(timeLeft(), options_.threads, options_.memoryMegabytes,
                  [&] { return worthRestarting_ || timeLeft().spent(); });
    for (const Contestant& contestant : scheduler.contestants()) {
      if (contestant.seconds > 0) findings_.record[contestant.name] = contestant.settled > 0;
      if (!contestant.engine) continue;
      findings_.counts += contestant.engine->counts();
      if (contestant.name != "ic3-signals") contestant.engine->exportFrames(findings_.frames);
    }
  }

  void collect() {
    for (size_t target = 0; target < board_.targets().size(); ++target)
      findings_.results.push_back(board_.result(target));
    findings_.traces = board_.traces();
    std::vector<Clause> plain;
    bool allPlain = true;
    for (const InvariantStage& stage : board_.facts()) {
      const bool isPlain = isOverLatches(board_.circuit(), stage);
      if (isPlain) plain.insert(plain.end(), stage.clauses.begin(), stage.clauses.end());
      allPlain &= isPlain;
      // Inductive stages in a row are inductive together, and cheaper to certify as one.
      const auto isSimple = [](const InvariantStage& s) { return s.depth == 1 && s.gates.empty(); };
      if (findings_.invariant.empty() || !isSimple(stage) || !isSimple(findings_.invariant.back())) {
        findings_.invariant.push_back(stage);
      } else {
        std::vector<Clause>& clauses = findings_.invariant.back().clauses;
        clauses.insert(clauses.end(), stage.clauses.begin(), stage.clauses.end());
      }
    }
    if (!board_.finished())
      for (const Clause& clause : plain) findings_.frames.push_back({clause, 1});
    std::vector<Lit> proved = targetsWith(Status::Unreachable, board_.targets(), findings_.results);
    std::erase(proved, falseLit);
    if (proved.empty()) {
      findings_.invariant.clear();
    } else if (allPlain && searched_ && !plain.empty() &&
               (!options_.analyses || options_.analyses->invariant().empty())) {
      try {
        findings_.invariant = {{trimInvariant(*network_, plain, proved, budget_.uncapped())}};
      } catch (const Interrupted&) {
        // The untrimmed invariant stands.
      }
    }
  }

  void restartMerged() {
    std::vector<Lit> open = targetsWith(Status::Open, board_.targets(), findings_.results);
    options_.techniques.set(Technique::Sweeping, false);
    Findings later =
        search(board_.circuit(), open, {.frames = std::move(findings_.frames)}, merges_, options_, budget_, start_);
    size_t next = 0;
    for (TargetResult& result : findings_.results) {
      if (result.status != Status::Open) continue;
      const uint32_t clearSteps = result.depth;
      result = later.results[next++];
      result.trace += static_cast<uint32_t>(findings_.traces.size());
      if (result.status == Status::Open) result.depth = std::max(result.depth, clearSteps);
      if (result.origin == Origin::Repaired && seeds_.frames.empty() && seeds_.lemmas.empty())
        result.origin = Origin::Solved;
    }
    findings_.traces.insert(findings_.traces.end(), later.traces.begin(), later.traces.end());
    findings_.invariant.insert(findings_.invariant.end(), later.invariant.begin(), later.invariant.end());
    findings_.frames = std::move(later.frames);
    findings_.counts += later.counts;
  }

  const Reduction& reduction_;
  Board board_;
  Seeds seeds_;
  SolveOptions options_;
  const Budget& budget_;
  double start_;
  std::optional<LutNetwork> network_;
  Findings findings_;
  bool searched_ = false;
  std::vector<Merge> merges_;
  StopFlag worthRestarting_ = false;
};

Findings search(const Circuit& circuit, const std::vector<Lit>& targets, const Seeds& seeds,
                const std::vector<Merge>& merges, const SolveOptions& options, const Budget& budget, double start) {
  const Reduction reduction(circuit, targets, merges);
  Findings findings = Attempt(reduction, reduction.reduce(seeds), options, budget, start).run();
  for (Trace& trace : findings.traces) trace = reduction.restore(trace);
  for (InvariantStage& stage : findings.invariant) stage = reduction.restore(stage);
  if (findings.frames.size() > maxStoredFrameLemmas) findings.frames.resize(maxStoredFrameLemmas);
  for (FrameLemma& lemma : findings.frames) lemma.clause = reduction.restore(lemma.clause);
  if (!reduction.justification().clauses.empty() &&
      !targetsWith(Status::Unreachable, targets, findings.results).empty())
    findings.invariant.insert(findings.invariant.begin(), reduction.justification());
  return findings;
}

/// The analyses of a C program join the search. Their invariants are over the unreduced circuit already.
Findings searchProgram(const Circuit& circuit, const std::vector<Lit>& targets, const Seeds& seeds,
                       SolveOptions options, const Budget& budget) {
  std::optional<cfa::Cooperation> own;
  if (!options.analyses) {
    options.analyses = &own.emplace(circuit, options.techniques, options.exchange);
    own->aimAt(targets);
    own->adoptPredicates(seeds.predicates);
  }
  // The analyses could not follow a restart on a swept circuit.
  options.techniques.set(Technique::Sweeping, false);
  Findings findings =
      search(circuit, targets, seeds, findConstantLatches(circuit, targets), options, budget, secondsNow());
  const Invariant& found = options.analyses->invariant();
  findings.invariant.insert(findings.invariant.end(), found.begin(), found.end());
  if (own) findings.predicates = own->predicates();
  return findings;
}

}  // namespace

Findings solve(const Circuit& circuit, const std::vector<Lit>& targets, const Seeds& seeds, const SolveOptions& options,
               const Budget& budget) {
  if (!circuit.program && options.engine >= EngineChoice::Predicate)
    throw InputError("the engine " + std::string(engineNames[static_cast<size_t>(options.engine)]) +
                     " is for C programs");
  Findings findings = circuit.program ? searchProgram(circuit, targets, seeds, options, budget)
                                      : search(circuit, targets, seeds, findConstantLatches(circuit, targets), options,
                                               budget, secondsNow());
  std::vector<std::vector<ReachClaim>> claims(findings.traces.size());
  for (size_t i = 0; i < targets.size(); ++i)
    if (const TargetResult& result = findings.results[i]; result.status == Status::Reached)
      claims[result.trace].push_back({targets[i], result.depth});
  for (size_t i = 0; i < claims.size(); ++i) certifyTrace(circuit, findings.traces[i], claims[i]);
  const std::vector<Lit> proved = targetsWith(Status::Unreachable, targets, findings.results);
  try {
    if (!proved.empty()) certifyUnreachable(circuit, findings.invariant, proved, budget.uncapped());
  } catch (const Interrupted&) {
    findings.invariant.clear();
    for (TargetResult& result : findings.results)
      if (result.status == Status::Unreachable) result = {};
  }
  return findings;
}

}  // namespace cohort
