// A predicate is tracked wherever its variables are live.
#include "engines/abstraction/domain.hpp"

namespace cohort::cfa {
namespace {

constexpr size_t maxValuationsKept = 8;

class PredicateDomain final : public Domain {
 public:
  PredicateDomain(Workspace& workspace, PredicateAbstraction abstraction)
      : workspace_(workspace), abstraction_(abstraction) {}

  std::vector<Lit> successors(const Objective& /*objective*/, const Region& from, const Move& move, const Known& known,
                              const Budget& budget) override {
    GraphSolver& solver = workspace_.solverOf(from.block);
    std::vector<Predicate> predicates;
    for (const Lit lit : predicatesAt(move.exit->block)) {
      predicates.push_back({lit, workspace_.before(*move.exit, lit)});
      solver.encode(predicates.back().before);
    }
    const std::array<Lit, 3> news{from.data, move.when, ~workspace_.before(*move.exit, known.any)};
    if (!solver.satisfiable(news, budget)) return {};
    return {abstraction_ == PredicateAbstraction::Boolean ? enumerate(solver, predicates, news, budget)
                                                          : conjoin(solver, predicates, from, move, budget)};
  }

  bool refine(std::span<const Term> conditions) override {
    const size_t before = terms_.size();
    for (Term term : conditions) {
      if (workspace_.terms[term].op == Op::Not) term = workspace_.terms[term].operands[0];
      if (workspace_.litOf(term).isConstant() || std::count(terms_.begin(), terms_.end(), term)) continue;
      terms_.push_back(term);
      variables_.push_back(workspace_.terms.variablesOf(term));
    }
    return terms_.size() > before;
  }

  /// Enumerating the valuations of many predicates costs more than finding the few again that the next targets need.
  void changeTargets() override {
    if (mostEnumerated_ <= maxValuationsKept) return;
    mostEnumerated_ = 0;
    terms_.clear();
    variables_.clear();
  }

  [[nodiscard]] std::vector<Term> precision() const override { return terms_; }

 private:
  struct Predicate {
    Lit lit;
    Lit before;  // the same, in terms of the block that leads there

    void followModel(const GraphSolver& solver) {
      const bool flip = !solver.value(before);
      *this = {lit ^ flip, before ^ flip};
    }
  };

  std::vector<Lit> predicatesAt(uint32_t block) {
    const Bits& live = workspace_.model.blocks[block].live;
    std::vector<Lit> lits;
    for (size_t i = 0; i < terms_.size(); ++i)
      if (std::all_of(variables_[i].begin(), variables_[i].end(), [&](VariableId id) { return live[id]; }))
        lits.push_back(workspace_.litOf(terms_[i]));
    return lits;
  }

  Lit conjunction(const std::vector<Predicate>& predicates) {
    Cube cube;
    for (const Predicate& predicate : predicates) cube.push_back(predicate.lit);
    return workspace_.graph.makeAll(cube);
  }

  /// All valuations of the predicates that are new. The solver has a model of `news`.
  Lit enumerate(GraphSolver& solver, std::vector<Predicate>& predicates, std::array<Lit, 3> news,
                const Budget& budget) {
    Aig& graph = workspace_.graph;
    Lit states = falseLit;
    size_t count = 0;
    do {
      mostEnumerated_ = std::max(mostEnumerated_, ++count);
      Cube reached;
      for (Predicate& predicate : predicates) {
        predicate.followModel(solver);
        reached.push_back(predicate.before);
      }
      states = graph.makeOr(states, conjunction(predicates));
      news[2] = graph.makeAnd(news[2], ~graph.makeAll(reached));
    } while (solver.satisfiable(news, budget));
    return states;
  }

  /// The literals of the solver's model that all successors agree with.
  Lit conjoin(GraphSolver& solver, std::vector<Predicate>& predicates, const Region& from, const Move& move,
              const Budget& budget) {
    for (Predicate& predicate : predicates) predicate.followModel(solver);
    while (!predicates.empty()) {
      Clause differs;
      for (const Predicate& predicate : predicates) differs.push_back(~predicate.before);
      if (!solver.satisfiable(std::array{from.data, move.when}, budget, differs)) break;
      std::erase_if(predicates, [&](const Predicate& predicate) { return !solver.value(predicate.before); });
    }
    return conjunction(predicates);
  }

  Workspace& workspace_;
  PredicateAbstraction abstraction_;
  size_t mostEnumerated_ = 0;
  std::vector<Term> terms_;
  std::vector<std::vector<VariableId>> variables_;  // per term
};

}  // namespace

std::unique_ptr<Domain> makePredicateDomain(Workspace& workspace, PredicateAbstraction abstraction) {
  return std::make_unique<PredicateDomain>(workspace, abstraction);
}

}  // namespace cohort::cfa
