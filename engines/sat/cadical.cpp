#include "engines/sat/cadical.hpp"

#include <cadical.hpp>
#include <utility>

namespace cohort {
namespace {

int external(Lit lit) {
  const int variable = static_cast<int>(lit.node()) + 1;
  return lit.negated() ? -variable : variable;
}

}  // namespace

struct Cadical::Library : CaDiCaL::Terminator {
  CaDiCaL::Solver solver;
  const Budget* budget = nullptr;
  bool started = false;

  bool terminate() override { return budget->spent(); }
};

Cadical::Cadical() : library_(std::make_unique<Library>()) {
  // Profiling reads the process clock, a system call, several times in every call of solve.
  setOption("profile", 0);
  setOption("quiet", 1);
  // These pay off in one long search, not in many short ones.
  setOption("lucky", 0);
  setOption("eagersubsume", 0);
}

Cadical::~Cadical() = default;

void Cadical::setOption(const char* name, int value) { library_->solver.set(name, value); }

Cadical::Library& Cadical::started() {
  if (!library_->started) {
    library_->started = true;
    add({trueLit});
  }
  return *library_;
}

void Cadical::add(std::span<const Lit> clause) {
  CaDiCaL::Solver& solver = started().solver;
  for (const Lit lit : clause) solver.add(external(lit));
  solver.add(0);
}

// CaDiCaL's own `constrain` outlives a call that ends undecided, so the clause gets a switch instead.
void Cadical::constrain(std::span<const Lit> clause) {
  Clause switched(clause.begin(), clause.end());
  switched.push_back(~(nextSwitch_ = newVariable()));
  add(switched);
}

SatAnswer Cadical::solve(std::span<const Lit> assumptions, const Budget& budget, int conflicts) {
  Library& library = started();
  if (lastSwitch_ != noLit) add({~lastSwitch_});
  lastSwitch_ = std::exchange(nextSwitch_, noLit);
  if (lastSwitch_ != noLit) library.solver.assume(external(lastSwitch_));
  for (const Lit lit : assumptions) library.solver.assume(external(lit));
  library.budget = &budget;
  library.solver.connect_terminator(&library);
  library.solver.limit("conflicts", conflicts);
  const int answer = library.solver.solve();
  library.solver.disconnect_terminator();
  return answer == 10 ? SatAnswer::Satisfiable : answer == 20 ? SatAnswer::Unsatisfiable : SatAnswer::Undecided;
}

bool Cadical::value(Lit lit) const {
  // Releases differ on what val() returns for a negative literal, so ask for the variable.
  const int variable = external(Lit::of(lit.node()));
  return (variable <= library_->solver.vars() && library_->solver.val(variable) > 0) != lit.negated();
}

bool Cadical::inCore(Lit assumption) const { return library_->solver.failed(external(assumption)); }

}  // namespace cohort
