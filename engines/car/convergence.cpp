#include "engines/car/convergence.hpp"

#include "engines/sat/cadical.hpp"

namespace cohort {
namespace {

constexpr int conflictsPerFrame = 2000;

InvariantStage unionStage(const Circuit& circuit, std::span<const CubeList> frames, bool inside) {
  InvariantStage stage;
  const auto conjoin = [&](Lit a, Lit b) {
    if (a == trueLit) return b;
    stage.gates.push_back({a, b});
    return Lit::of(circuit.size() + static_cast<uint32_t>(stage.gates.size()) - 1);
  };
  Clause inSomeFrame;
  for (const CubeList& frame : frames) {
    Lit inFrame = trueLit;
    for (const CubeList::Entry& entry : frame.entries()) {
      Lit inCube = trueLit;
      for (const Lit lit : entry.cube) inCube = conjoin(inCube, lit);
      inFrame = conjoin(inFrame, ~inCube);
    }
    inSomeFrame.push_back(inFrame);
    if (!inside) stage.clauses.push_back({~inFrame});
  }
  if (inside) stage.clauses.push_back(inSomeFrame);
  return stage;
}

}  // namespace

std::optional<InvariantStage> findClosedUnion(const Circuit& circuit, const std::vector<CubeList>& frames, bool inside,
                                              const Budget& budget) {
  Cadical solver;
  NodeMap variables(circuit.size());
  for (const Latch& latch : circuit.latches) variables.set(latch.lit, solver.newVariable());
  for (size_t frame = 0; frame + 1 < frames.size(); ++frame) {
    Clause inSomeCube;
    for (const CubeList::Entry& entry : frames[frame].entries()) {
      inSomeCube.push_back(solver.newVariable());
      for (const Lit lit : entry.cube) solver.add({~inSomeCube.back(), variables(lit)});
    }
    solver.add(inSomeCube);
    const Lit inNext = solver.newVariable();
    for (const CubeList::Entry& entry : frames[frame + 1].entries()) {
      Clause clause = variables(negated(entry.cube));
      clause.push_back(~inNext);
      solver.add(clause);
    }
    if (solver.solve({&inNext, 1}, budget, conflictsPerFrame) == SatAnswer::Unsatisfiable)
      return unionStage(circuit, std::span(frames).first(frame + 1), inside);
    budget.throwIfOverdue();
    solver.add({~inNext});
  }
  return std::nullopt;
}

}  // namespace cohort
