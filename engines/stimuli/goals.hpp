// Test goals for hardware: covers, register toggles, and sequences of either.
#pragma once
#include "core/circuit/circuit.hpp"

namespace cohort::stimuli {

/// `covers + toggles(count*) + empty -> full`: sets joined by `+`, each a product of sets joined by `->`.
class GoalQuery {
 public:
  static constexpr size_t maxGoals = 200'000;

  /// Throws InputError. An empty text means `covers + toggles`.
  explicit GoalQuery(const std::string& text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] bool hasToggles() const;

  /// Replaces the circuit's properties with one cover for each goal. `registers` has the name, value and position of
  /// each bit that may toggle.
  void apply(Circuit& circuit, const std::vector<Property>& registers) const;

 private:
  struct Selection {
    bool toggles;
    std::string glob;
  };
  std::string text_;
  std::vector<std::vector<Selection>> sequences_;
};

}  // namespace cohort::stimuli
