#include "engines/common/stepper.hpp"

#include <algorithm>

namespace cohort {
namespace {

std::vector<Lit> litsOf(const std::vector<StateGate>& gates) {
  std::vector<Lit> lits(gates.size());
  std::transform(gates.begin(), gates.end(), lits.begin(), [](const StateGate& gate) { return gate.initial; });
  return lits;
}

}  // namespace

Stepper::Stepper(const LutNetwork& network, FrameNesting nesting, const std::vector<StateGate>& stateGates)
    : network_(network),
      solver_(makeConeSolver(network, nesting)),
      lifter_(network, litsOf(stateGates)),
      next_(circuit().size()),
      initiallyFalse_(2 * size_t{circuit().size()}) {
  for (const Latch& latch : circuit().latches) next_.set(latch.lit, latch.next);
  for (const Lit lit : initialCube()) initiallyFalse_[(~lit).code] = true;
  for (const StateGate& gate : stateGates) {
    next_.set(gate.initial, gate.next);
    initiallyFalse_[(~gate.initial).code] = true;
  }
}

Cube Stepper::initialCube() const {
  Cube cube;
  for (const Latch& latch : circuit().latches)
    if (latch.init != Init::Free) cube.push_back(latch.lit ^ (latch.init == Init::Zero));
  return cube;
}

bool Stepper::meetsInitialStates(const Cube& cube) const {
  return std::none_of(cube.begin(), cube.end(), [&](Lit lit) { return isInitiallyFalse(lit); });
}

bool Stepper::holdsInModel(Lit lit) const {
  const int8_t value = solver_->model()[lit.code];
  return value != 0 ? value > 0 : isInitiallyFalse(Lit::of(lit.node(), true)) != lit.negated();
}

void Stepper::addInitialFrame() {
  for (const Lit lit : initialCube()) solver_->addLemma({&lit, 1}, 0);
}

bool Stepper::importFacts(const Board& board) {
  const size_t before = factsSeen_;
  const auto isKnown = [&](Lit lit) { return network_.isKept(lit.node()); };
  for (const Clause& clause : board.newFacts(factsSeen_))
    if (std::all_of(clause.begin(), clause.end(), isKnown)) solver_->addLemma(clause, everyLevel);
  return factsSeen_ > before;
}

void Stepper::postExcluded(Board& board, const std::vector<Cube>& cubes) {
  if (cubes.empty()) return;
  InvariantStage stage;
  for (const Cube& cube : cubes) stage.clauses.push_back(negated(cube));
  // If nobody posted in between, this stage is the next one to read, and it is in the solver already.
  if (board.postFacts(std::move(stage)) == factsSeen_ + 1) ++factsSeen_;
}

bool Stepper::satisfiable(const StepQuery& query) {
  ++counts_.queries;
  return solver_->satisfiable(query, budget_);
}

bool Stepper::ask(const Cube& cube, Level frame, bool fromOutside) {
  assumptions_.clear();
  outside_.clear();
  for (const Lit lit : cube) {
    assumptions_.push_back(next(lit));
    if (fromOutside) outside_.push_back(~lit);
  }
  return satisfiable({frame, assumptions_, outside_});
}

Cube Stepper::core(const Cube& cube) {
  Cube needed;
  for (const Lit lit : cube) {
    const auto sameNext = [&](Lit other) { return next(other) == next(lit); };
    if (solver_->inCore(next(lit)) && std::none_of(needed.begin(), needed.end(), sameNext)) needed.push_back(lit);
  }
  return needed;
}

Cube Stepper::coreOutsideInitial(const Cube& cube) {
  Cube needed = core(cube);
  if (!meetsInitialStates(needed)) return needed;
  needed.push_back(*std::find_if(cube.begin(), cube.end(), [&](Lit lit) { return isInitiallyFalse(lit); }));
  return needed;
}

bool Stepper::narrowAgainstModel(Cube& cube, bool inSuccessor) const {
  const PartialModel model = solver_->model();
  for (const Latch& latch : circuit().latches) {
    const int8_t value = model[(inSuccessor ? latch.next : latch.lit).code];
    if (value == 0 || std::any_of(cube.begin(), cube.end(), [&](Lit lit) { return lit.node() == latch.lit.node(); }))
      continue;
    cube.push_back(latch.lit ^ (value > 0));
    return true;
  }
  return false;
}

void Stepper::countCore(const Cube& core) {
  ++counts_.cores;
  counts_.coreLiterals += core.size();
}

Trace Stepper::traceOf(const Cube& first, const std::vector<const Cube*>& inputs) const {
  Trace trace = blankTrace(circuit(), inputs.size());
  for (const Lit lit : first)
    if (circuit().isLatch(lit.node())) trace.initial[circuit().leafIndex(lit.node())] = !lit.negated();
  for (size_t step = 0; step < inputs.size(); ++step)
    for (const Lit lit : *inputs[step]) trace.steps[step][circuit().leafIndex(lit.node())] = !lit.negated();
  return trace;
}

}  // namespace cohort
