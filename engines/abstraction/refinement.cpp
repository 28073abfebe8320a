#include "engines/abstraction/refinement.hpp"

#include "core/program/machine.hpp"

namespace cohort::cfa {
namespace {

/// Takes the path through a block that a model takes, concretely and symbolically at once.
class Precondition {
 public:
  Precondition(Workspace& workspace, const GraphSolver& solver, uint32_t block, uint32_t check)
      : terms_(workspace.terms), machine_(workspace.model.automaton), store_(machine_.values.size(), none) {
    const ProgramModel& model = workspace.model;
    const auto valueOf = [&](const Word& word) {
      uint64_t value = 0;
      for (size_t bit = 0; bit < word.size(); ++bit) value |= uint64_t{solver.value(word[bit])} << bit;
      return value;
    };
    model.blocks[block].live.forEach([&](VariableId id) {
      machine_.values[id] = model.automaton.variables[id].type.wrap(valueOf(model.latches[id]));
    });
    machine_.location = model.blocks[block].head;
    std::vector<Term> results;
    for (const Edge* edge = machine_.next(); edge; edge = machine_.next()) {
      if (edge->kind == EdgeKind::Assume || (edge->kind == EdgeKind::Check && edge->check == check))
        record(edge->condition);
      for (size_t i = 0; edge->site != none && i < model.observed.size(); ++i) record(model.observed[i]);
      results.clear();
      for (const Assignment& assignment : edge->assignments)
        results.push_back(assignment.value == none ? none : resolve(assignment.value));
      machine_.take(*edge, [&](size_t i) { return valueOf(model.edges[model.automaton.idOf(*edge)].inputs.at(i)); });
      for (size_t i = 0; i < results.size(); ++i) {
        const VariableId id = edge->assignments[i].variable;
        store_[id] =
            results[i] != none ? results[i] : terms_.constant(machine_.values[id], model.automaton.variables[id].type);
      }
      if (model.blockStartingAt[machine_.location] != none) return;
    }
    for (const Edge& blocked : model.automaton.edgesFrom(machine_.location)) record(blocked.condition);
  }

  /// Adds a condition that holds at the end of the path.
  void require(Term after) {
    add(terms_.substitute(after, [&](VariableId id) { return store_[id]; }));
  }

  std::vector<Term> conditions;

 private:
  void add(Term condition) {
    if (!terms_.isConstant(condition) && seen_.insert(condition).second) conditions.push_back(condition);
  }

  /// Splits a condition of the program into the comparisons that give it its value.
  void record(Term condition) {
    const TermNode node = terms_[condition];
    const bool holds = machine_.holds(condition);
    const auto [a, b, c] = node.operands;
    if (node.op == Op::Not) return record(a);
    if (node.op != Op::And && node.op != Op::Or)
      return add(holds ? resolve(condition) : terms_.invert(resolve(condition)));
    if (holds != (node.op == Op::And)) return record(machine_.holds(a) == holds ? a : b);
    record(a);
    record(b);
  }

  /// A term of the program over the variables at the start of the block, with its choices made.
  Term resolve(Term term) {
    TermNode node = terms_[term];
    if (node.op == Op::Variable && store_[node.value] != none) return store_[node.value];
    if (node.op == Op::Choose) {
      record(node.operands[0]);
      return resolve(node.operands[machine_.holds(node.operands[0]) ? 1 : 2]);
    }
    for (size_t i = 0; i < node.used().size(); ++i) node.operands[i] = resolve(node.operands[i]);
    return terms_.make(node);
  }

  Terms& terms_;
  Machine machine_;
  std::vector<Term> store_;
  std::set<Term> seen_;
};

}  // namespace

PathCheck::PathCheck(Workspace& workspace, std::span<const Step> path, uint32_t check)
    : workspace_(workspace), check_(check), at_(path.size() - 1), pivot_(path.size() - 1) {
  for (const Step& step : path) stages_.push_back({step});
}

/// The solver has a model of `goal`, which is the stage's move and then `wanted`.
void PathCheck::widen(Stage& stage, const std::vector<Term>& wanted, const Cube& goal, const Budget& budget) {
  const ProgramModel& model = workspace_.model;
  GraphSolver& solver = workspace_.solverOf(stage.region.block);
  stage.inputs.clear();
  for (const Location location : model.blocks[stage.region.block].locations)
    for (const Edge& edge : model.automaton.edgesFrom(location))
      for (const Word& word : model.edges[model.automaton.idOf(edge)].inputs)
        for (const Lit bit : word)
          if (solver.knows(bit)) stage.inputs.push_back(bit ^ !solver.value(bit));
  if (at_ == 0) return;
  Precondition path(workspace_, solver, stage.region.block, stage.move.exit ? none : check_);
  for (const Term condition : wanted) path.require(condition);
  // Most conditions on a path have no bearing on where it leads.
  Cube query = stage.inputs;
  for (const Term condition : path.conditions) query.push_back(workspace_.litOf(condition));
  if (solver.satisfiable(query, budget, negated(goal)))
    throw InternalError("a path's precondition does not lead along it");
  std::erase_if(path.conditions, [&](Term condition) { return !solver.inCore(workspace_.litOf(condition)); });
  stage.leadsOn = std::move(path.conditions);
}

/// `query` has just been refuted. It is three literals, and then one for each condition of the next stage.
void PathCheck::exclude(Cube query, const Budget& budget) {
  constexpr size_t fixed = 3;
  GraphSolver& solver = workspace_.solverOf(stages_[at_].region.block);
  Stage& next = stages_[at_ + 1];
  std::vector<std::pair<Term, Lit>> core;
  for (size_t i = fixed; i < query.size(); ++i)
    if (solver.inCore(query[i])) core.emplace_back(next.leadsOn[i - fixed], query[i]);
  // The newest terms go first: they are the ones that substitution made, and the least general.
  std::sort(core.begin(), core.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  for (size_t i = core.size(); i-- > 0 && core.size() > 1;) {
    query.resize(fixed);
    for (size_t k = 0; k < core.size(); ++k)
      if (k != i) query.push_back(core[k].second);
    if (!solver.satisfiable(query, budget)) core.erase(core.begin() + static_cast<ptrdiff_t>(i));
  }
  Cube cube;
  for (const auto& [condition, lit] : core) {
    conditions_.push_back(condition);
    cube.push_back(workspace_.litOf(condition));
  }
  next.excluded = workspace_.graph.makeOr(next.excluded, workspace_.graph.makeAll(cube));
  pivot_ = std::min(pivot_, at_ + 1);
}

bool PathCheck::isFeasible(const Budget& budget) {
  while (true) {
    Stage& stage = stages_[at_];
    const std::vector<Term> wanted = stage.move.exit ? stages_[at_ + 1].leadsOn : std::vector<Term>{};
    Cube query{stage.region.data, ~stage.excluded, stage.move.when};
    for (const Term condition : wanted)
      query.push_back(workspace_.before(*stage.move.exit, workspace_.litOf(condition)));
    if (workspace_.solverOf(stage.region.block).satisfiable(query, budget)) {
      widen(stage, wanted, {query.begin() + 2, query.end()}, budget);
      if (at_ == 0) return true;
      --at_;
    } else if (stage.move.exit) {
      exclude(std::move(query), budget);
      ++at_;
    } else {
      return false;
    }
  }
}

std::vector<std::vector<uint32_t>> PathCheck::inputs() const {
  std::vector<std::vector<uint32_t>> steps;
  for (const Stage& stage : stages_) {
    steps.emplace_back();
    for (const Lit input : stage.inputs)
      if (!input.negated()) steps.back().push_back(workspace_.circuit.leafIndex(input.node()));
  }
  return steps;
}

}  // namespace cohort::cfa
