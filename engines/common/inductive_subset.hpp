// The largest inductive subset of candidate lemmas (Houdini; Flanagan and Leino, 2001), found lazily. Each proof
// records the candidates it used, so only those are checked, and a refutation only repeats the proofs that used it.
#pragma once
#include <functional>
#include <unordered_map>

#include "engines/common/stepper.hpp"

namespace cohort {

class InductiveSubset {
 public:
  /// `withdraw` takes a candidate's lemma off trial, by removing it or by moving it back to its frame.
  InductiveSubset(Stepper& stepper, std::function<void(size_t candidate)> withdraw)
      : stepper_(stepper), withdraw_(std::move(withdraw)) {}

  /// The cube lies outside the initial states, and its negation is in the solver at `trialLevel`.
  /// Candidates are numbered in the order they are added, and come before any target.
  void addCandidate(Cube cube, LemmaId lemma);

  /// Which of the targets the subset excludes. Checks no more candidates than that takes.
  std::vector<bool> exclude(std::span<const Lit> targets);
  /// The candidates that those proofs rest on; by themselves they are inductive.
  [[nodiscard]] std::vector<size_t> needed() const;

  /// Checks every candidate, and returns the subset.
  std::vector<size_t> complete();

  [[nodiscard]] const Cube& cube(size_t candidate) const { return claims_[candidate].cube; }
  [[nodiscard]] bool isRefuted(size_t candidate) const { return claims_[candidate].state == State::Refuted; }

 private:
  enum class State : uint8_t { Unchecked, Queued, Passed, Refuted };
  /// That a cube is never entered, or that a target is never true.
  struct Claim {
    Cube cube;
    State state = State::Unchecked;
    std::vector<uint32_t> uses;
    std::vector<uint32_t> usedBy;  // may list claims whose latest proof does not
  };
  void enqueue(uint32_t claim);
  void drain();

  Stepper& stepper_;
  std::function<void(size_t)> withdraw_;
  std::vector<Claim> claims_;
  size_t candidates_ = 0;
  std::unordered_map<LemmaId, uint32_t> claimOf_;
  std::vector<uint32_t> queue_;
};

}  // namespace cohort
