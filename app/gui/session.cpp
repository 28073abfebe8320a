#include "app/gui/session.hpp"

#include <fmt/core.h>

#include "app/gui/look.hpp"
#include "app/gui/pdf.hpp"
#include "app/runner/test_generation.hpp"
#include "core/base/resources.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

constexpr int pollMilliseconds = 300;
/// Loading results takes at most a fifth of a core from a run.
constexpr double pausePerLoad = 4;

bool hasNews(const Outcome& outcome) { return !outcome.results.empty() || !outcome.error.empty(); }

}  // namespace

Session::Session() {
  options.jobs = usableCores();
  options.solving.memoryMegabytes = defaultMegabytes();
  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, &Session::refresh);
}

void Session::close() {
  loader_.abandon();
  runner_.abandon();
  timer_.stop();
  ++launches_;
  watcher_ = nullptr;
  loadFault_ = runFault_ = {};
  viewpoint_ = {};
  pollAgain_ = runAgain_ = false;
  valuesChosen_.clear();
  requirementsChosen_.clear();
  cellChosen_ = {};
  receive({});
}

void Session::open(const Arguments& design) {
  const Arguments copy = design;
  close();
  design_ = copy;
  viewpoint_.kind = copy.goalRows ? RunKind::Tests : RunKind::Check;
  watcher_ = std::make_shared<Watcher>(copy);
  refresh();
  Q_EMIT stateChanged();
}

void Session::refresh() {
  if (!watcher_ || (pollAgain_ = loader_.isBusy())) return;
  loader_.start(
      [this, watcher = watcher_, viewpoint = viewpoint_](const StopFlag&) {
        const double start = secondsNow();
        const Watcher::News news = watcher->poll(viewpoint);
        return [this, news, seconds = secondsNow() - start] {
          timer_.start(
              std::clamp(static_cast<int>(1000 * pausePerLoad * seconds), pollMilliseconds, 10 * pollMilliseconds));
          if (pollAgain_) refresh();
          if (news.results || news.fault != loadFault_) receive(news);
        };
      },
      [this](const std::string& error) {
        receive({nullptr, error});
      });
}

void Session::receive(Watcher::News news) {
  loadFault_ = news.fault;
  const bool wasEdited = news.filesChanged && results_;
  if (wasEdited) runFault_.clear();
  if (news.results || !watcher_) {
    const auto earlier = std::exchange(results_, std::move(news.results));
    resolveChoices();
    Q_EMIT resultsChanged();
    updateView();
    Q_EMIT selectionChanged();
    // Freeing a million results takes long enough to be felt.
    if (earlier) QThreadPool::globalInstance()->start([earlier] {});
  }
  Q_EMIT stateChanged();
  if (!wasEdited || !rerunsOnSave || !fault().empty() || viewpoint_ != Viewpoint{}) return;
  if (!results_->staleCount() && !results_->uncheckedCount()) return;
  runAgain_ = isRunning();
  runAgain_ ? runner_.stop() : run();
}

std::string Session::fault() const {
  return !loadFault_.empty()                           ? loadFault_
         : results_ && !results_->space->error.empty() ? results_->space->error
                                                       : runFault_;
}

void Session::setViewpoint(Viewpoint viewpoint) {
  viewpoint_ = viewpoint;
  refresh();
}

void Session::resolveChoices() {
  filter_.clear();
  required_.clear();
  standings_.clear();
  selection_.reset();
  if (!results_) return;
  for (const Parameter& parameter : results_->project().parameters) {
    std::set<uint32_t>& values = filter_.emplace_back();
    const std::set<std::string>& chosen = valuesChosen_[parameter.name];
    for (uint32_t value = 0; value < parameter.values.size() && !chosen.empty(); ++value)
      if (chosen.contains(parameter.values[value].shown())) values.insert(value);
  }
  const Indices usual = defaultRequirements(matrix());
  for (uint32_t row = 0; row < matrix().rows.size(); ++row) {
    const auto chosen = requirementsChosen_.find(matrix().rows[row].name);
    if (chosen == requirementsChosen_.end() ? std::binary_search(usual.begin(), usual.end(), row) : chosen->second)
      required_.push_back(row);
  }
  const auto row = matrix().rowNamed(cellChosen_.first);
  const auto variant = row ? results_->space->variantNamed(cellChosen_.second) : std::nullopt;
  if (row && variant) selection_ = Cell{*row, *variant};
  judge();
}

void Session::judge() {
  standings_ = standingsOf(matrix(), judgesSelection_ && selection_ ? Indices{selection_->row} : required_);
  // Every variant has goals that are unreachable or absent. What counts is that none is left open.
  for (size_t variant = 0; variant < standings_.size() && results_->kind == RunKind::Tests && !judgesSelection_;
       ++variant)
    standings_[variant] =
        results_->checked[variant] && results_->outcomes[variant].isSettled() ? Standing::Passes : Standing::Open;
}

void Session::setJudgesSelection(bool on) {
  judgesSelection_ = on;
  if (results_) judge();
  updateView();
}

void Session::updateView() {
  filtered_ = results_ ? applyFilter(matrix(), filter_, standings_) : Filtered{};
  Q_EMIT viewChanged();
}

void Session::setFilter(const ValueFilter& filter) {
  const std::vector<Parameter>& parameters = results_->project().parameters;
  filter_ = filter;
  filter_.resize(parameters.size());
  valuesChosen_.clear();
  for (size_t p = 0; p < parameters.size(); ++p)
    for (const uint32_t value : filter_[p])
      valuesChosen_[parameters[p].name].insert(parameters[p].values[value].shown());
  updateView();
}

void Session::toggleValue(size_t parameter, uint32_t value) {
  ValueFilter filter = filter_;
  if (!filter[parameter].erase(value)) filter[parameter].insert(value);
  setFilter(filter);
}

void Session::setRequired(const Indices& rows, bool required) {
  for (const uint32_t row : rows) requirementsChosen_[matrix().rows[row].name] = required;
  resolveChoices();
  updateView();
}

void Session::select(Cell cell) {
  if (selection_ == cell) return;
  const bool sameRow = selection_ && selection_->row == cell.row;
  selection_ = cell;
  cellChosen_ = {matrix().rows[cell.row].name, results_->space->names[cell.variant]};
  if (judgesSelection_ && !sameRow) setJudgesSelection(true);
  Q_EMIT selectionChanged();
}

void Session::selectAmong(const Indices& variants) {
  if (variants.empty() || matrix().rows.empty()) return;
  if (selection_ && std::binary_search(variants.begin(), variants.end(), selection_->variant)) return;
  const auto missed =
      std::find_if(required_.begin(), required_.end(), [&](uint32_t row) { return !matrix().meets(row, variants[0]); });
  select({selection_ ? selection_->row : missed == required_.end() ? 0 : *missed, variants[0]});
}

void Session::selectRow(uint32_t row, Mark mark) {
  const Indices& variants = filtered_.variants;
  const auto found = std::find_if(variants.begin(), variants.end(),
                                  [&](uint32_t variant) { return matrix().at(row, variant) == mark; });
  const bool stays = selection_ && (found == variants.end() || matrix().at(row, selection_->variant) == mark);
  select({row, stays ? selection_->variant : found != variants.end() ? *found : variants.empty() ? 0 : variants[0]});
}

void Session::launch(Task task, size_t variants, RunKind kind) {
  runFault_.clear();
  progress_ = {.total = variants};
  started_ = secondsNow();
  const auto report = [this, launch = ++launches_](const Progress& progress) {
    QMetaObject::invokeMethod(
        this,
        [this, launch, progress] {
          if (launch != launches_) return;
          progress_ = progress;
          Q_EMIT stateChanged();
        },
        Qt::QueuedConnection);
  };
  runner_.start(
      [this, report, task = std::move(task)](const StopFlag& stop) {
        return [this, summary = task(stop, report)] {
          Q_EMIT notice(qs(summary), false);
          finishRun({});
        };
      },
      [this](const std::string& error) { finishRun(error == Worker::stopped ? "" : error); });
  setViewpoint({kind});
  Q_EMIT stateChanged();
}

void Session::finishRun(const std::string& fault) {
  runFault_ = fault;
  refresh();
  Q_EMIT stateChanged();
  if (std::exchange(runAgain_, false)) run();
}

void Session::run(const Indices& variants) {
  if (!results_ || isRunning()) return;
  std::set<std::string> wanted;
  for (const uint32_t variant : variants) wanted.insert(results_->space->names[variant]);
  RunOptions chosen = options;
  noteDesign(design_, chosen);
  const auto task = [design = design_, chosen, wanted](const StopFlag& stop, const auto& report) {
    const double start = secondsNow();
    // The project is read again, since it may have been saved a moment ago.
    Workspace workspace(design);
    std::erase_if(workspace.variants, [&](const Variant& variant) {
      return !wanted.empty() && !wanted.contains(describe(workspace.project, variant));
    });
    const RunResult run = runChecks(workspace.project, workspace.variants, workspace.store, chosen, stop, report);
    if (run.unchecked) return fmt::format("Stopped with {} to go.", counted(run.unchecked, "variant"));
    if (std::none_of(run.outcomes.begin(), run.outcomes.end(), hasNews))
      throw InputError("the design has no assertions or covers");
    return fmt::format("Checked {} in {:.1f} s.", counted(run.outcomes.size(), "variant"), secondsNow() - start);
  };
  launch(task, variants.empty() ? matrix().variants.size() : variants.size(), RunKind::Check);
}

void Session::stop() {
  runAgain_ = false;
  runner_.stop();
}

void Session::generate(const std::string& query, double secondsPerVariant) {
  if (!results_ || isRunning()) return;
  TestOptions chosen{query, options, secondsPerVariant};
  noteDesign(design_, chosen.run);
  const auto task = [design = design_, chosen](const StopFlag& stop, const auto& report) {
    const double start = secondsNow();
    Workspace workspace(design);
    const TestsResult result =
        generateTests(workspace.project, workspace.variants, workspace.store, chosen, stop, report);
    if (!result.unchecked && std::none_of(result.outcomes.begin(), result.outcomes.end(), hasNews))
      throw InputError("nothing in the design matches the goals " + result.suite.query);
    return fmt::format("Generated {} in {:.1f} s.", counted(result.suite.tests.size(), "test"), secondsNow() - start);
  };
  launch(task, matrix().variants.size(), RunKind::Tests);
}

void Session::write(std::function<std::string(const StopFlag&)> writer) {
  if (exporter_.isBusy()) return Q_EMIT notice("Another file is still being written.", true);
  Q_EMIT notice("Writing…", false);
  exporter_.start(
      [this, writer = std::move(writer)](const StopFlag& stop) {
        return [this, written = writer(stop)] { Q_EMIT notice(qs("Wrote " + written), false); };
      },
      [this](const std::string& error) {
        Q_EMIT notice({}, false);
        Q_EMIT notice(qs(error), true);
      });
}

void Session::exportReport(ReportFormat format, const std::string& path) {
  write([format, path, results = results_, storePath = design_.storePath()](const StopFlag& stop) {
    Store store(storePath);
    writeReport(*results, store, format, path, stop);
    return path;
  });
}

void Session::exportTests(const std::string& folder) {
  write([folder, run = results_->run.id, storePath = design_.storePath()](const StopFlag&) {
    Store store(storePath);
    return counted(exportSuite(store, run, folder), "test") + " to " + folder;
  });
}

}  // namespace cohort
