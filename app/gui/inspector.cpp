#include "app/gui/inspector.hpp"

#include "app/runner/test_generation.hpp"
#include "core/base/files.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

constexpr size_t maxRuleTerms = 60;
constexpr size_t neighboursOffered = 5;
constexpr size_t maxClausesShown = 200;

std::string lineAt(const SourcePosition& position) {
  if (!position.line || !isFile(position.file)) return {};
  const std::string text = readFile(position.file);
  const std::vector<std::string_view> lines = split(text, '\n');
  return position.line <= lines.size() ? std::string(trim(lines[position.line - 1]).substr(0, 400)) : "";
}

std::shared_ptr<const Inspector::Context> contextOf(const std::shared_ptr<const Results>& results, Cell cell) {
  const Matrix& matrix = results->matrix();
  auto context = std::make_shared<Inspector::Context>(
      Inspector::Context{results, cell, RuleFinder(matrix, maxRuleTerms).explain(cell.row)});
  const Mark mark = matrix.at(cell.row, cell.variant);
  if (isFailure(mark) || mark == Mark::Unreachable || mark == Mark::Vacuous)
    context->nearest = nearestPassing(matrix, cell.row, cell.variant, neighboursOffered);
  context->position = matrix.rows[cell.row].position;
  if (const PairResult* result = matrix.resultAt(cell.row, cell.variant)) {
    context->source = results->space->variantTagged(result->source);
    context->position = results->outcomes[cell.variant].positionOf(result->site, matrix.project.folder);
  }
  if (!results->stale[cell.variant]) context->sourceLine = lineAt(context->position);
  return context;
}

Inspector::Evidence evidenceOfGoal(const Inspector::Context& context, Store& store) {
  const Matrix& matrix = context.results->matrix();
  if (matrix.project.language() != Language::C)
    return {.remark = "Export the test suite to get its test benches and waveforms."};
  TraceView view{.isFailure = false};
  view.path = pathOfGoal(matrix.project, matrix.variants[context.cell.variant], store, context.results->run.id,
                         matrix.rows[context.cell.row].name);
  return {nullptr, std::make_shared<const TraceView>(std::move(view))};
}

/// `known` saves inspecting the cell again for another neighbour.
Inspector::Evidence evidenceOf(const Inspector::Context& context, const std::shared_ptr<const Inspection>& known,
                               std::optional<size_t> neighbour, Store& store, const SolveOptions& options,
                               const StopFlag& stop) {
  const Matrix& matrix = context.results->matrix();
  const auto [row, variant] = context.cell;
  Inspector::Evidence evidence{
      known ? known
            : std::make_shared<const Inspection>(
                  inspect(matrix.project, matrix.variants, variant, matrix.rows[row].name, store, options, stop))};
  const Inspection& found = *evidence.inspection;
  const bool isReached = found.result.status == Status::Reached;
  if (found.result.status == Status::Open) throw InputError("it was not found again within the time limit");
  if (isReached != hasTrace(matrix.at(row, variant))) throw InputError("the sources have changed");
  if (!isReached) {
    evidence.invariant = invariantText(found, maxClausesShown);
    for (const InvariantStage& stage : found.invariant) evidence.clauses += stage.clauses.size();
    return evidence;
  }
  TraceView trace = viewOfTrace(found);
  if (neighbour && *neighbour < context.nearest.size()) {
    const uint32_t other = context.nearest[*neighbour];
    addReplay(trace, found, matrix.project, matrix.variants[other], differenceOf(matrix, variant, other), store, stop);
  }
  evidence.trace = std::make_shared<const TraceView>(std::move(trace));
  return evidence;
}

}  // namespace

Inspector::Inspector(Session& session) : session_(session) {
  connect(&session, &Session::selectionChanged, this, &Inspector::findContext);
}

void Inspector::findContext() {
  const auto show = [this](std::shared_ptr<const Context> context) {
    context_ = std::move(context);
    Q_EMIT contextChanged();
    findEvidence();
  };
  contextWorker_.abandon();
  const std::optional<Cell> cell = session_.selection();
  if (!cell) return show(nullptr);
  contextWorker_.start([show, results = session_.results(), cell = *cell](
                           const StopFlag&) { return [show, context = contextOf(results, cell)] { show(context); }; },
                       [show, results = session_.results(), cell = *cell](const std::string&) {
                         show(std::make_shared<Context>(Context{results, cell}));
                       });
}

void Inspector::publish(Evidence evidence) {
  evidence_ = std::move(evidence);
  Q_EMIT evidenceChanged();
}

void Inspector::findEvidence() {
  decltype(subject_) subject;
  if (context_) {
    const auto [row, variant] = context_->cell;
    const Results& results = *context_->results;
    subject = {results.space,
               results.matrix().rows[row].name,
               variant,
               results.matrix().at(row, variant),
               results.stale[variant],
               context_->nearest.empty(),
               results.run.fact("tests")};
  }
  if (std::exchange(subject_, subject) == subject) return;
  evidenceWorker_.abandon();
  evidence_ = {};
  compareWith(neighbour_ ? std::optional<size_t>(0) : std::nullopt);
}

void Inspector::compareWith(std::optional<size_t> neighbour) {
  neighbour_ = neighbour;
  if (!context_) return publish({});
  const Results& results = *context_->results;
  const Mark mark = results.matrix().at(context_->cell.row, context_->cell.variant);
  const bool hasInvariant = (mark == Mark::Holds || mark == Mark::Unreachable) && results.kind == RunKind::Check;
  if (!hasTrace(mark) && !hasInvariant) return publish({});
  if (results.stale[context_->cell.variant])
    return publish({.remark = "The evidence needs the sources as they were checked. Run again to see it."});
  if (!evidence_.inspection) publish({.remark = hasTrace(mark) ? "Replaying the trace…" : "Certifying the invariant…"});
  const auto job = [this, context = context_, known = evidence_.inspection, neighbour,
                    path = session_.design().storePath(), options = session_.options.solving](const StopFlag& stop) {
    Store store(path);
    return [this, evidence = context->results->kind == RunKind::Tests
                                 ? evidenceOfGoal(*context, store)
                                 : evidenceOf(*context, known, neighbour, store, options, stop)] { publish(evidence); };
  };
  evidenceWorker_.start(
      job, [this](const std::string& error) { publish({.remark = "The evidence cannot be shown: " + error}); });
}

}  // namespace cohort
