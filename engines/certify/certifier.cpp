#include "engines/certify/certifier.hpp"

#include <algorithm>

#include "core/circuit/simulator.hpp"
#include "engines/certify/plain_unrolling.hpp"

namespace cohort {
namespace {

void demand(bool holds, const char* otherwise) {
  if (!holds) throw InternalError(std::string("the certifier found that ") + otherwise);
}

void demandShape(const Circuit& circuit, const Trace& trace) {
  const auto fits = [&](const std::vector<bool>& step) { return step.size() == circuit.inputs.size(); };
  demand(trace.initial.size() == circuit.latches.size() && std::all_of(trace.steps.begin(), trace.steps.end(), fits),
         "a trace belongs to another circuit");
}

/// Appends a stage's extra gates to `gates`, and returns its clauses with those gates renumbered to match.
std::vector<Clause> adopt(const Circuit& circuit, const InvariantStage& stage, std::vector<Gate>& gates) {
  const auto shift = static_cast<uint32_t>(gates.size());
  const auto renumbered = [&](Lit lit) {
    const Lit moved = lit.node() < circuit.size() ? lit : Lit::of(lit.node() + shift, lit.negated());
    demand(lit.node() <= moved.node() && moved.node() < circuit.size() + gates.size(), "an invariant is malformed");
    return moved;
  };
  for (const Gate& gate : stage.gates) gates.push_back({renumbered(gate.left), renumbered(gate.right)});
  std::vector<Clause> clauses = stage.clauses;
  for (Clause& clause : clauses) std::transform(clause.begin(), clause.end(), clause.begin(), renumbered);
  return clauses;
}

/// Shows that the clauses hold in `step`. The assumptions and earlier stages hold there too, but they cost a copy of
/// the circuit and are seldom needed, so they are only added when a clause fails without them.
void demandAt(PlainUnrolling& runs, const std::vector<Clause>& clauses, const std::vector<Clause>& earlier, size_t step,
              const Budget& budget, const char* otherwise) {
  bool givenAll = false;
  for (const Clause& clause : clauses) {
    while (runs.canViolate(clause, step, budget)) {
      demand(!givenAll, otherwise);
      runs.requireAssumptions(step);
      for (const Clause& known : earlier) runs.require(known, step);
      givenAll = true;
    }
    runs.require(clause, step);
  }
}

void requireStep(PlainUnrolling& runs, const std::vector<Clause>& clauses, size_t step) {
  runs.requireAssumptions(step);
  for (const Clause& clause : clauses) runs.require(clause, step);
}

}  // namespace

void certifyTrace(const Circuit& circuit, const Trace& trace, std::span<const ReachClaim> claims) {
  demandShape(circuit, trace);
  size_t length = 0;
  for (const ReachClaim& claim : claims) {
    demand(claim.step < trace.steps.size(), "a trace is too short");
    length = std::max(length, claim.step + 1);
  }
  Simulator simulator(circuit);
  for (size_t step = 0; step < length; ++step) {
    simulator.play(trace, step);
    demand(simulator.assumptionsHold(), "a trace breaks an assumption");
    for (const ReachClaim& claim : claims)
      demand(claim.step != step || simulator(claim.target), "a trace misses its target");
  }
}

void certifyUnreachable(const Circuit& circuit, const Invariant& invariant, std::span<const Lit> targets,
                        const Budget& budget) {
  std::vector<Gate> gates;
  std::vector<Clause> established;
  for (const InvariantStage& stage : invariant) {
    const std::vector<Clause> clauses = adopt(circuit, stage, gates);
    PlainUnrolling base(circuit, gates, true);
    PlainUnrolling induction(circuit, gates, false);
    for (size_t step = 0; step < stage.depth; ++step) {
      demandAt(base, clauses, {}, step, budget, "an invariant does not hold initially");
      if (step + 1 < stage.depth) base.requireAssumptions(step);
      requireStep(induction, established, step);
      for (const Clause& clause : clauses) induction.require(clause, step);
    }
    demandAt(induction, clauses, established, stage.depth, budget, "an invariant is not inductive");
    established.insert(established.end(), clauses.begin(), clauses.end());
  }
  PlainUnrolling states(circuit, gates, false);
  requireStep(states, established, 0);
  for (const Lit target : targets)
    demand(!states.canViolate({~target}, 0, budget), "an invariant does not exclude its target");
}

void certifyDeadEnd(const Circuit& circuit, size_t length, const Budget& budget) {
  PlainUnrolling runs(circuit, {}, true);
  for (size_t step = 0; step < length; ++step) runs.requireAssumptions(step);
  demand(!runs.canViolate({}, 0, budget), "the assumptions admit a longer run");
}

}  // namespace cohort
