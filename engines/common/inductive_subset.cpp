#include "engines/common/inductive_subset.hpp"

#include <algorithm>

namespace cohort {

void InductiveSubset::addCandidate(Cube cube, LemmaId lemma) {
  claimOf_[lemma] = static_cast<uint32_t>(candidates_++);
  claims_.push_back({std::move(cube)});
}

void InductiveSubset::enqueue(uint32_t claim) {
  claims_[claim].state = State::Queued;
  queue_.push_back(claim);
}

void InductiveSubset::drain() {
  while (!queue_.empty()) {
    const uint32_t index = queue_.back();
    Claim& claim = claims_[index];
    const bool isCandidate = index < candidates_;
    const bool refuted =
        isCandidate ? stepper_.hasPredecessor(claim.cube, trialLevel) : stepper_.reaches(claim.cube[0], trialLevel);
    queue_.pop_back();
    claim.state = refuted ? State::Refuted : State::Passed;
    claim.uses.clear();
    if (refuted) {
      if (isCandidate) withdraw_(index);
      for (const uint32_t user : claim.usedBy)
        if (claims_[user].state == State::Passed &&
            std::count(claims_[user].uses.begin(), claims_[user].uses.end(), index))
          enqueue(user);
      continue;
    }
    for (const LemmaId lemma : stepper_.solver().usedLemmas()) {
      const uint32_t used = claimOf_.at(lemma);
      claim.uses.push_back(used);
      claims_[used].usedBy.push_back(index);
      if (claims_[used].state == State::Unchecked) enqueue(used);
    }
  }
}

std::vector<bool> InductiveSubset::exclude(std::span<const Lit> targets) {
  std::vector<bool> excluded;
  for (const Lit target : targets) {
    claims_.push_back({{target}});
    enqueue(static_cast<uint32_t>(claims_.size() - 1));
    drain();
    // With the queue empty, whatever has passed rests only on what has passed, and stays.
    excluded.push_back(claims_.back().state == State::Passed);
  }
  return excluded;
}

std::vector<size_t> InductiveSubset::needed() const {
  std::vector<bool> isNeeded(claims_.size());
  std::vector<size_t> found;
  const auto follow = [&](size_t claim) {
    for (const uint32_t used : claims_[claim].uses) {
      if (!isNeeded[used]) found.push_back(used);
      isNeeded[used] = true;
    }
  };
  for (size_t target = candidates_; target < claims_.size(); ++target) follow(target);
  for (size_t next = 0; next < found.size();) follow(found[next++]);
  std::sort(found.begin(), found.end());
  return found;
}

std::vector<size_t> InductiveSubset::complete() {
  std::vector<size_t> subset;
  for (uint32_t candidate = 0; candidate < candidates_; ++candidate) {
    if (claims_[candidate].state == State::Unchecked) enqueue(candidate);
    drain();
    if (claims_[candidate].state == State::Passed) subset.push_back(candidate);
  }
  return subset;
}

}  // namespace cohort
