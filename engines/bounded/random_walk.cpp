#include "engines/bounded/random_walk.hpp"

#include <bit>

#include "core/circuit/cone.hpp"

namespace cohort {
namespace {

constexpr int redraws = 6;
/// Past this many, assumptions share one list of inputs, so that setting up stays linear.
constexpr size_t maxSeparateAssumptions = 64;

}  // namespace

RandomWalk::RandomWalk(const Circuit& circuit, uint64_t seed)
    : circuit_(circuit),
      simulator_(circuit),
      random_(seed),
      biases_(circuit.inputs.size()),
      initial_(circuit.latches.size()) {
  if (circuit.assumptions.empty()) return;
  std::vector<uint64_t> readers(circuit.size());
  for (size_t i = 0; i < circuit.assumptions.size(); ++i)
    readers[circuit.assumptions[i].lit.node()] |= uint64_t{1} << i % maxSeparateAssumptions;
  for (uint32_t node = circuit.size(); node-- > 1;) {
    if (!circuit.isGate(node)) continue;
    readers[circuit.gate(node).left.node()] |= readers[node];
    readers[circuit.gate(node).right.node()] |= readers[node];
  }
  for (size_t i = 0; i < circuit.assumptions.size(); ++i) {
    restrictions_.push_back({circuit.assumptions[i].lit});
    for (uint32_t input = 0; input < circuit.inputs.size(); ++input)
      if (readers[circuit.inputs[input].lit.node()] >> i % maxSeparateAssumptions & 1)
        restrictions_.back().inputs.push_back(input);
  }
  assumptionGates_ = gatesUnder(circuit, circuit.assumptionLits());
}

void RandomWalk::restart(std::span<const Trace> scripts) {
  scripts_ = scripts;
  inputHistory_.clear();
  legalHistory_.clear();
  started_ = 0;
  for (Bias& bias : biases_) {
    const Lanes skewed = random_.next() & 0xffffffffffff0000;
    const Lanes side = random_.next();
    bias = {skewed & side, skewed & ~side, ~skewed & random_.next() & 0xffffffffffff0000};
  }
  simulator_.reset();
  for (size_t i = 0; i < initial_.size(); ++i) {
    if (circuit_.latches[i].init != Init::Free) continue;
    initial_[i] = random_.next() & 0xaaaaaaaaaaaaaaaa;
    for (size_t lane = 0; lane < scripts.size(); ++lane)
      initial_[i] = (initial_[i] & ~(Lanes{1} << lane)) | Lanes{scripts[lane].initial[i]} << lane;
    simulator_.set(circuit_.latches[i].lit, initial_[i]);
  }
}

void RandomWalk::restartFrom(const std::vector<Lanes>& state) {
  restart();
  started_ = allLanes;
  for (size_t i = 0; i < state.size(); ++i) simulator_.set(circuit_.latches[i].lit, state[i]);
}

void RandomWalk::drawInputs() {
  const size_t step = legalHistory_.size();
  const size_t first = inputHistory_.size();
  inputHistory_.resize(first + biases_.size());
  Lanes scripted = 0;
  for (size_t lane = 0; lane < scripts_.size(); ++lane) {
    if (step >= scripts_[lane].steps.size()) continue;
    scripted |= Lanes{1} << lane;
    size_t input = first;
    for (const bool value : scripts_[lane].steps[step]) inputHistory_[input++] |= Lanes{value} << lane;
  }
  for (size_t i = 0; i < biases_.size(); ++i) {
    const auto [low, high, sticky] = biases_[i];
    const Lanes even = random_.next();
    const Lanes other = random_.next();
    const Lanes rare = even & other & std::rotl(other, 23) & std::rotl(even, 41);
    const Lit input = circuit_.inputs[i].lit;
    const Lanes drawn =
        (even & ~(low | high | sticky)) | (low & rare) | (high & ~rare) | (sticky & (simulator_(input) ^ rare));
    simulator_.set(input, (drawn & ~scripted) | inputHistory_[first + i]);
  }
}

Lanes RandomWalk::meetAssumptions() {
  for (int attempt = 0; attempt < redraws && !restrictions_.empty(); ++attempt) {
    simulator_.evaluate(assumptionGates_);
    if (simulator_.assumptionsHold() == allLanes) break;
    for (const Restriction& restriction : restrictions_) {
      const Lanes broken = ~simulator_(restriction.assumption);
      for (size_t i = 0; broken && i < restriction.inputs.size(); ++i) {
        const Lit input = circuit_.inputs[restriction.inputs[i]].lit;
        simulator_.set(input, simulator_(input) ^ (broken & random_.next()));
      }
    }
  }
  simulator_.evaluate();
  return simulator_.assumptionsHold();
}

Lanes RandomWalk::step() {
  if (!legalHistory_.empty()) {
    simulator_.advance(legalHistory_.back());
    // A lane that has yet to take a step may be stuck on its choice of initial state.
    for (size_t i = 0; started_ != allLanes && i < initial_.size(); ++i) {
      if (circuit_.latches[i].init != Init::Free) continue;
      const Lanes flipped = ~started_ & random_.next();
      initial_[i] ^= flipped;
      simulator_.set(circuit_.latches[i].lit, simulator_(circuit_.latches[i].lit) ^ flipped);
    }
  }
  drawInputs();
  const Lanes legal = meetAssumptions();
  const size_t first = inputHistory_.size() - biases_.size();
  for (size_t i = 0; i < biases_.size(); ++i) inputHistory_[first + i] = simulator_(circuit_.inputs[i].lit);
  legalHistory_.push_back(legal);
  started_ |= legal;
  return legal;
}

Trace RandomWalk::trace(unsigned lane) const {
  Trace trace = blankTrace(circuit_, 0);
  for (size_t i = 0; i < initial_.size(); ++i) trace.initial[i] = initial_[i] >> lane & 1;
  for (size_t step = 0; step < legalHistory_.size(); ++step) {
    if (!(legalHistory_[step] >> lane & 1)) continue;
    std::vector<bool>& inputs = trace.steps.emplace_back(biases_.size());
    for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = inputHistory_[step * inputs.size() + i] >> lane & 1;
  }
  return trace;
}

}  // namespace cohort
