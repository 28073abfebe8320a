#include "engines/abstraction/cooperation.hpp"

#include "engines/abstraction/analysis.hpp"
#include "engines/abstraction/stored_predicates.hpp"

namespace cohort::cfa {
namespace {

/// An analysis that keeps no graph starts again after this long, and twice as long each time.
constexpr double firstSlice = 0.02;
constexpr size_t maxStoredPredicates = 200;

}  // namespace

class Cooperation::Turns final : public Engine {
 public:
  Turns(Cooperation& owner, AnalysisKind kind, Board& board, std::function<Trace(Trace)> toBoard)
      : owner_(owner), kind_(kind), board_(board), toBoard_(std::move(toBoard)) {}

  bool advance(const Budget& budget) override {
    const std::unique_lock lock(owner_.mutex_, std::try_to_lock);
    if (!lock) return true;
    if (!analysis_) refinementsBefore_ = (analysis_ = &owner_.prepared(kind_))->refinements();
    if (owner_.exchange_ != Exchange::Graph && used_ >= slice_) startOver();
    const double start = secondsNow();
    bool isComplete = false;
    try {
      isComplete = analysis_->explore(
          {[&](uint32_t target) { return board_.isOpen(target); }, [&](const auto& inputs) { post(inputs); }}, budget);
    } catch (const Interrupted&) {
      isComplete = false;
    }
    used_ += secondsNow() - start;
    if (isComplete) prove();
    return !isComplete;
  }

  [[nodiscard]] SearchCounts counts() const override {
    return analysis_ ? SearchCounts{.graphNodes = analysis_->graph()->size(),
                                    .refinements = analysis_->refinements() - refinementsBefore_}
                     : SearchCounts{};
  }

 private:
  void startOver() {
    const std::unique_ptr<Analysis>& other = owner_.analyses_[kind_ == AnalysisKind::Value];
    const bool isConditioned =
        owner_.exchange_ == Exchange::Condition && other && &other->graph()->objective() == owner_.objective_.get();
    analysis_->restart(owner_.exchange_ != Exchange::Scratch,
                       isConditioned ? other->graph()->completelyExplored() : ReachabilityGraph::Condition{});
    used_ = 0;
    slice_ = std::max(firstSlice, 2 * slice_);
  }

  void post(const std::vector<std::vector<uint32_t>>& inputs) {
    Trace trace = blankTrace(*owner_.circuit_, inputs.size());
    for (size_t step = 0; step < inputs.size(); ++step)
      for (const uint32_t input : inputs[step]) trace.steps[step][input] = true;
    board_.postTrace(toBoard_(std::move(trace)), origin());
  }

  void prove() {
    std::vector<size_t> proved = board_.openTargets();
    std::erase_if(proved,
                  [&](size_t target) { return analysis_->gaveUp(target) || !owner_.objective_->concerns(target); });
    if (!proved.empty()) owner_.addInvariant(*analysis_);
    for (const size_t target : proved) board_.postProof(target, origin());
  }

  [[nodiscard]] Origin origin() const {
    return kind_ == AnalysisKind::Predicate && !owner_.seeds_.empty() ? Origin::Repaired : Origin::Solved;
  }

  Cooperation& owner_;
  AnalysisKind kind_;
  Board& board_;
  std::function<Trace(Trace)> toBoard_;
  Analysis* analysis_ = nullptr;
  size_t refinementsBefore_ = 0;
  double slice_ = 0;
  double used_ = 0;
};

Cooperation::Cooperation(const Circuit& program, const Techniques& techniques, Exchange exchange)
    : program_(program), techniques_(techniques), exchange_(exchange) {}

Cooperation::~Cooperation() = default;

void Cooperation::aimAt(std::span<const Lit> targets) {
  circuit_ = &program_;
  objective_ = std::make_shared<Objective>(*program_.program, targets);
  invariant_.clear();
}

void Cooperation::aimAt(const Circuit& monitored, std::shared_ptr<const Monitor> monitor, std::vector<Lit> states) {
  circuit_ = &monitored;
  objective_ = std::make_shared<Objective>(std::move(monitor), std::move(states));
  invariant_.clear();
  if (!techniques_[Technique::GraphReuse]) analyses_ = {};
}

void Cooperation::adoptPredicates(const std::vector<std::string>& predicates) {
  if (techniques_[Technique::Predicates]) seeds_ = predicates;
}

Analysis& Cooperation::prepared(AnalysisKind kind) {
  if (!workspace_) workspace_ = std::make_unique<Workspace>(program_);
  std::unique_ptr<Analysis>& analysis = analyses_[static_cast<size_t>(kind)];
  if (!analysis) {
    const auto abstraction =
        techniques_[Technique::BooleanAbstraction] ? PredicateAbstraction::Boolean : PredicateAbstraction::Cartesian;
    analysis = std::make_unique<Analysis>(*workspace_, [this, kind, abstraction] {
      if (kind == AnalysisKind::Value) return makeValueDomain(*workspace_);
      std::unique_ptr<Domain> domain = makePredicateDomain(*workspace_, abstraction);
      domain->refine(loadPredicates(workspace_->model.automaton, workspace_->terms, seeds_));
      return domain;
    });
  }
  analysis->aimAt(objective_, exchange_ == Exchange::Graph);
  return *analysis;
}

std::unique_ptr<Engine> Cooperation::engine(AnalysisKind kind, Board& board, std::function<Trace(Trace)> toBoard) {
  return std::make_unique<Turns>(*this, kind, board, std::move(toBoard));
}

void Cooperation::addInvariant(const Analysis& analysis) {
  Aig extended = *circuit_;
  std::unordered_map<uint32_t, Lit> images;
  InvariantStage& stage = invariant_.emplace_back();
  const std::vector<BlockLogic>& blocks = workspace_->model.blocks;
  for (uint32_t block = 0; block < blocks.size(); ++block) {
    for (uint32_t state = 0; state < objective_->states().size(); ++state) {
      if (!objective_->mayBe(state, blocks[block].head)) continue;
      const Lit states = workspace_->rebuild(analysis.graph()->statesAt({block, state}), extended, images);
      if (states != trueLit) stage.clauses.push_back({~blocks[block].running, ~objective_->states()[state], states});
    }
  }
  for (uint32_t node = circuit_->size(); node < extended.size(); ++node) stage.gates.push_back(extended.gate(node));
}

std::vector<std::string> Cooperation::predicates() {
  const std::unique_ptr<Analysis>& analysis = analyses_[static_cast<size_t>(AnalysisKind::Predicate)];
  if (!analysis) return seeds_;
  std::vector<std::string> stored;
  for (const Term predicate : analysis->domain().precision())
    if (stored.size() < maxStoredPredicates)
      stored.push_back(storePredicate(workspace_->model.automaton, workspace_->terms, predicate));
  return stored;
}

}  // namespace cohort::cfa
