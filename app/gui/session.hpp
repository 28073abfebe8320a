#pragma once
#include "app/gui/watcher.hpp"
#include "app/gui/worker.hpp"
#include "app/report/report.hpp"
#include "core/insight/slices.hpp"

namespace cohort {

struct Cell {
  uint32_t row;
  uint32_t variant;

  bool operator==(const Cell&) const = default;
};

/// One open design: its results, what the user has filtered and selected, and its runs. Views read it and listen to
/// it, and never to each other. Choices are kept by name, so they outlast edits and reruns.
class Session : public QObject {
  Q_OBJECT

 public:
  Session();

  void open(const Arguments& design);
  void close();
  [[nodiscard]] bool isOpen() const { return watcher_ != nullptr; }
  [[nodiscard]] const Arguments& design() const { return design_; }
  /// Looks at the files and the store now, instead of within the next half second.
  void refresh();

  /// Null until the design has loaded; all below needs it.
  [[nodiscard]] const std::shared_ptr<const Results>& results() const { return results_; }
  [[nodiscard]] const Matrix& matrix() const { return results_->matrix(); }
  /// What keeps the project, the store or the last run from working.
  [[nodiscard]] std::string fault() const;
  [[nodiscard]] Viewpoint viewpoint() const { return viewpoint_; }
  void setViewpoint(Viewpoint viewpoint);

  [[nodiscard]] const ValueFilter& filter() const { return filter_; }
  [[nodiscard]] bool isFiltered() const { return filtered_.variants.size() < standings_.size(); }
  [[nodiscard]] const Filtered& filtered() const { return filtered_; }
  void setFilter(const ValueFilter& filter);
  void toggleValue(size_t parameter, uint32_t value);
  [[nodiscard]] const Indices& required() const { return required_; }
  [[nodiscard]] const std::vector<Standing>& standings() const { return standings_; }
  /// Whether variants pass or fail by the selected property alone, or by all requirements.
  [[nodiscard]] bool judgesSelection() const { return judgesSelection_; }
  void setJudgesSelection(bool on);
  void setRequired(const Indices& rows, bool required);

  [[nodiscard]] std::optional<Cell> selection() const { return selection_; }
  void select(Cell cell);
  /// Keeps the variant if it is among these, and the row.
  void selectAmong(const Indices& variants);
  /// The first filtered variant in which the row has this mark, or else the selected one.
  void selectRow(uint32_t row, Mark mark);

  RunOptions options;
  bool rerunsOnSave = false;
  /// All variants if there are none.
  void run(const Indices& variants = {});
  /// `query` is as for `cohort tests --goals`.
  void generate(const std::string& query, double secondsPerVariant);
  void stop();
  [[nodiscard]] bool isRunning() const { return runner_.isBusy(); }
  [[nodiscard]] const Progress& progress() const { return progress_; }
  [[nodiscard]] double secondsRunning() const { return secondsNow() - started_; }

  void exportReport(ReportFormat format, const std::string& path);
  /// Of the test goals that are shown.
  void exportTests(const std::string& folder);
  /// Writes in the background, and tells the user how it went. `writer` returns what it wrote.
  void write(std::function<std::string(const StopFlag&)> writer);

 Q_SIGNALS:
  void resultsChanged();
  /// The results, the filter or the requirements.
  void viewChanged();
  void selectionChanged();
  /// Whether a design is open, running or at fault, and its progress.
  void stateChanged();
  void sourceWanted(const cohort::SourcePosition& position);
  void traceWanted();
  void notice(const QString& text, bool isFailure);

 private:
  using Task = std::function<std::string(const StopFlag&, const std::function<void(const Progress&)>&)>;

  void receive(Watcher::News news);
  void resolveChoices();
  void judge();
  void updateView();
  /// The task returns what to tell the user.
  void launch(Task task, size_t variants, RunKind kind);
  void finishRun(const std::string& fault);

  Arguments design_;
  std::shared_ptr<Watcher> watcher_;
  std::shared_ptr<const Results> results_;
  std::string loadFault_;
  std::string runFault_;
  Viewpoint viewpoint_;
  bool pollAgain_ = false;
  bool runAgain_ = false;
  bool judgesSelection_ = false;

  std::map<std::string, std::set<std::string>> valuesChosen_;
  std::map<std::string, bool> requirementsChosen_;
  std::pair<std::string, std::string> cellChosen_;
  ValueFilter filter_;
  Filtered filtered_;
  Indices required_;
  std::vector<Standing> standings_;
  std::optional<Cell> selection_;

  Progress progress_;
  double started_ = 0;
  uint64_t launches_ = 0;
  QTimer timer_;
  Worker loader_;
  Worker runner_;
  Worker exporter_;
};

}  // namespace cohort
