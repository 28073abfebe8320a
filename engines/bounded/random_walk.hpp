#pragma once
#include "core/base/hash.hpp"
#include "core/circuit/simulator.hpp"

namespace cohort {

/// 64 random runs at once. A lane whose inputs break an assumption draws them again, and if that does not help it
/// sits the step out, so every lane is always a legal run.
class RandomWalk {
 public:
  RandomWalk(const Circuit& circuit, uint64_t seed);

  /// Goes back to the initial states. Lane i follows `scripts[i]` as far as it goes, and is random from there on.
  void restart(std::span<const Trace> scripts = {});
  /// Starts in these states instead: one value per latch. Traces are then meaningless.
  void restartFrom(const std::vector<Lanes>& state);
  /// Draws inputs and evaluates the next step. Returns the lanes in which the assumptions hold.
  Lanes step();

  /// The values of the latest step.
  [[nodiscard]] const Simulator& values() const { return simulator_; }
  /// The run of one lane, up to the latest step.
  [[nodiscard]] Trace trace(unsigned lane) const;

 private:
  /// In which lanes an input is mostly 0, mostly 1, or mostly as it was. Resets and enables need each of these.
  struct Bias {
    Lanes low = 0;
    Lanes high = 0;
    Lanes sticky = 0;
  };
  struct Restriction {
    Lit assumption;
    std::vector<uint32_t> inputs;
  };
  void drawInputs();
  Lanes meetAssumptions();

  const Circuit& circuit_;
  Simulator simulator_;
  Random random_;
  std::vector<Restriction> restrictions_;
  std::vector<uint32_t> assumptionGates_;
  std::vector<Bias> biases_;
  std::span<const Trace> scripts_;
  std::vector<Lanes> initial_;
  std::vector<Lanes> inputHistory_;
  std::vector<Lanes> legalHistory_;
  Lanes started_ = 0;
};

}  // namespace cohort
