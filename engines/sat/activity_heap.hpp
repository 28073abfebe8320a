#pragma once
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cohort {

/// VSIDS scores, and a heap over the variables that were put in.
class ActivityHeap {
 public:
  explicit ActivityHeap(size_t variables) : score_(variables), position_(variables, absent) {}

  [[nodiscard]] bool empty() const { return heap_.empty(); }

  void bump(uint32_t variable) {
    score_[variable] += increment_;
    if (position_[variable] != absent) siftUp(position_[variable], variable);
  }
  void decay() {
    if ((increment_ /= 0.95F) < 1e30F) return;
    for (float& score : score_) score *= 1e-30F;
    increment_ *= 1e-30F;
  }
  void insert(uint32_t variable) {
    if (position_[variable] != absent) return;
    heap_.push_back(variable);
    siftUp(heap_.size() - 1, variable);
  }
  uint32_t pop() {
    const uint32_t top = heap_.front();
    const uint32_t last = heap_.back();
    heap_.pop_back();
    position_[top] = absent;
    if (!heap_.empty()) siftDown(last);
    return top;
  }
  void clear() {
    for (const uint32_t variable : heap_) position_[variable] = absent;
    heap_.clear();
  }

 private:
  static constexpr uint32_t absent = UINT32_MAX;

  void place(size_t at, uint32_t variable) {
    heap_[at] = variable;
    position_[variable] = static_cast<uint32_t>(at);
  }
  void siftUp(size_t at, uint32_t variable) {
    for (; at > 0 && score_[heap_[(at - 1) / 2]] < score_[variable]; at = (at - 1) / 2) place(at, heap_[(at - 1) / 2]);
    place(at, variable);
  }
  void siftDown(uint32_t variable) {
    size_t at = 0;
    for (size_t child = 1; child < heap_.size(); at = child, child = 2 * at + 1) {
      child += child + 1 < heap_.size() && score_[heap_[child + 1]] > score_[heap_[child]];
      if (score_[heap_[child]] <= score_[variable]) break;
      place(at, heap_[child]);
    }
    place(at, variable);
  }

  std::vector<float> score_;
  std::vector<uint32_t> position_;
  std::vector<uint32_t> heap_;
  float increment_ = 1;
};

}  // namespace cohort
