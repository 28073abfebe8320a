#include "engines/reduce/sweeper.hpp"

#include <bit>
#include <unordered_map>
#include <utility>

#include "engines/sat/step_solver.hpp"

namespace cohort {
namespace {

constexpr size_t simulatedSteps = 96;
constexpr size_t stepsAfterRefutation = 3;
/// A pair that takes longer than this to decide is given up.
constexpr double secondsPerCheck = 0.02;

}  // namespace

/// One or two steps of the circuit as combinational logic, with every class replaced by its representative.
struct Sweeper::Round {
  struct Check {
    uint32_t node;
    Lit representative;
    Lit differs;
  };
  Circuit logic;
  std::vector<NodeMap> steps;
  std::vector<Check> checks;
  std::unique_ptr<LutNetwork> network;
  std::unique_ptr<StepSolver> solver;
  size_t next = 0;
  bool changed = false;

  Round(const Circuit& circuit, const std::vector<Lit>& representatives, bool fromInitialState) {
    addStep(circuit, representatives, fromInitialState);
    if (!fromInitialState) {
      for (const Check& check : std::exchange(checks, {})) logic.assumptions.push_back({~check.differs});
      for (const Assumption& assumption : circuit.assumptions) logic.assumptions.push_back({steps[0](assumption.lit)});
      addStep(circuit, representatives, false);
    }
    std::vector<Lit> roots;
    roots.reserve(checks.size());
    for (const Check& check : checks) roots.push_back(check.differs);
    network = std::make_unique<LutNetwork>(logic, roots);
    solver = makeConeSolver(*network, FrameNesting::Nested);
  }

  void addStep(const Circuit& circuit, const std::vector<Lit>& representatives, bool isInitial) {
    NodeMap& map = steps.emplace_back(circuit.size());
    for (uint32_t node = 1; node < circuit.size(); ++node) {
      const Lit merged = representatives[node] == noLit ? noLit : map(representatives[node]);
      Lit own = noLit;
      if (circuit.isGate(node)) {
        own = logic.makeAnd(map(circuit.gate(node).left), map(circuit.gate(node).right));
      } else if (circuit.isLatch(node) && steps.size() > 1) {
        own = steps[0](circuit.latchAt(node).next);
      } else if (circuit.isLatch(node) && isInitial && circuit.latchAt(node).init != Init::Free) {
        own = Lit::constant(circuit.latchAt(node).init == Init::One);
      } else {
        own = merged == noLit || isInitial ? logic.addInput({}) : merged;
      }
      map.images[node] = merged == noLit ? own : merged;
      if (own != map.images[node]) checks.push_back({node, representatives[node], logic.makeXor(own, merged)});
    }
  }
};

Sweeper::Sweeper(const Circuit& circuit)
    : circuit_(circuit), walk_(circuit, 7), representatives_(circuit.size(), noLit) {}

Sweeper::~Sweeper() = default;

void Sweeper::proposeClasses() {
  std::vector<uint64_t> signatures(circuit_.size());
  std::vector<bool> flipped(circuit_.size());
  walk_.restart();
  for (size_t step = 0; step < simulatedSteps; ++step) {
    walk_.step();
    for (uint32_t node = 1; node < circuit_.size(); ++node) {
      if (step == 0) flipped[node] = walk_.values()(Lit::of(node)) & 1;
      const Lanes value = walk_.values()(Lit::of(node, flipped[node]));
      signatures[node] = std::rotl(signatures[node] * 0x9e3779b97f4a7c15ULL, 29) ^ value;
    }
  }
  std::unordered_map<uint64_t, Lit> leaders{{0, falseLit}};
  for (uint32_t node = 1; node < circuit_.size(); ++node) {
    if (circuit_.isInput(node)) continue;
    const auto [leader, isNew] = leaders.try_emplace(signatures[node], Lit::of(node, flipped[node]));
    if (isNew) continue;
    representatives_[node] = leader->second ^ flipped[node];
    members_.push_back(node);
  }
}

void Sweeper::split(const Simulator& values) {
  std::unordered_map<uint64_t, Lit> leaders;
  std::erase_if(members_, [&](uint32_t node) {
    Lit& representative = representatives_[node];
    const Lanes difference = values(Lit::of(node)) ^ values(representative);
    if (!difference) return false;
    const bool flipped = representative.negated();
    const auto [leader, isNew] = leaders.try_emplace(mix(difference, representative.node()), Lit::of(node, flipped));
    representative = isNew ? noLit : leader->second ^ flipped;
    return isNew;
  });
}

/// Plays the solver's model, and a few random steps on from it: no true equivalence fails on the way.
void Sweeper::refute() {
  Simulator logic(round_->logic);
  const PartialModel model = round_->solver->model();
  for (const Input& input : round_->logic.inputs)
    logic.set(input.lit, model[input.lit.code] ? spread(model[input.lit.code] > 0) : random_.next());
  logic.evaluate();
  const NodeMap& last = round_->steps.back();
  Simulator values(circuit_);
  for (const Input& input : circuit_.inputs) values.set(input.lit, logic(last(input.lit)));
  std::vector<Lanes> state;
  for (const Latch& latch : circuit_.latches) {
    const bool known = !holdsInitially_ && latch.init != Init::Free;
    state.push_back(holdsInitially_ ? logic(round_->steps[0](latch.next))
                    : known         ? spread(latch.init == Init::One)
                                    : logic(last(latch.lit)));
    values.set(latch.lit, state.back());
  }
  values.evaluate();
  split(values);
  walk_.restartFrom(state);
  for (size_t step = 0; step < stepsAfterRefutation; ++step) {
    walk_.step();
    split(walk_.values());
  }
}

void Sweeper::checkNext() {
  const Round::Check check = round_->checks[round_->next++];
  if (representatives_[check.node] != check.representative) return;
  const bool afterChange = round_->changed;
  bool decided = true;
  try {
    if (!round_->solver->satisfiable({everyLevel, {&check.differs, 1}}, Budget().slice(secondsPerCheck))) return;
    refute();
  } catch (const Interrupted&) {
    decided = false;
  }
  round_->changed = true;
  // After a change the merged copy is out of date, and a difference in it may not be real.
  if (representatives_[check.node] != check.representative || (decided && afterChange)) return;
  representatives_[check.node] = noLit;
  std::erase(members_, check.node);
}

bool Sweeper::advance(const Budget& budget) {
  if (!std::exchange(proposed_, true)) proposeClasses();
  while (!budget.spent()) {
    if (!round_) round_ = std::make_unique<Round>(circuit_, representatives_, !holdsInitially_);
    if (round_->next < round_->checks.size()) {
      checkNext();
      continue;
    }
    const bool changed = std::exchange(round_, nullptr)->changed;
    if (!changed && std::exchange(holdsInitially_, true)) return true;
  }
  return false;
}

std::vector<Merge> Sweeper::merges() const {
  std::vector<Merge> merges;
  merges.reserve(members_.size());
  for (const uint32_t node : members_) merges.push_back({node, representatives_[node]});
  return merges;
}

}  // namespace cohort
