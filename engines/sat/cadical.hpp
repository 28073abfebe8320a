#pragma once
#include <memory>
#include <span>

#include "core/base/budget.hpp"
#include "core/circuit/lit.hpp"

namespace cohort {

enum class SatAnswer : uint8_t { Satisfiable, Unsatisfiable, Undecided };

/// CaDiCaL, with Cohort's literals and budgets. Variable 0 is the constant false.
class Cadical {
 public:
  Cadical();
  ~Cadical();
  Cadical(const Cadical&) = delete;
  Cadical& operator=(const Cadical&) = delete;

  /// Only before the first clause.
  void setOption(const char* name, int value);
  Lit newVariable() { return Lit::of(variables_++); }
  [[nodiscard]] uint32_t variableCount() const { return variables_; }
  void add(std::span<const Lit> clause);
  void add(std::initializer_list<Lit> clause) { add(std::span(clause.begin(), clause.size())); }
  /// A clause for the next call of `solve` only.
  void constrain(std::span<const Lit> clause);

  /// Undecided once the budget is spent or the conflicts are used up; a later call goes on from there.
  SatAnswer solve(std::span<const Lit> assumptions, const Budget& budget, int conflicts = -1);
  [[nodiscard]] bool value(Lit lit) const;
  [[nodiscard]] bool inCore(Lit assumption) const;

 private:
  struct Library;
  Library& started();

  std::unique_ptr<Library> library_;
  uint32_t variables_ = 1;
  Lit nextSwitch_ = noLit;
  Lit lastSwitch_ = noLit;
};

}  // namespace cohort
