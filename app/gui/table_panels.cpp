// The views that are tables: rules, history and problems.
#include <fmt/core.h>

#include "app/gui/panels.hpp"
#include "app/report/wording.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

constexpr size_t maxRuleTerms = 40;
constexpr size_t maxRows = 2000;

void setMark(QTreeWidgetItem* item, int at, Mark mark) {
  item->setText(at, qs(nameOf(mark)));
  item->setIcon(at, iconOf(mark));
}

void noteLeftOut(QTreeWidget* table, size_t count) {
  if (count) addRow(table, {"and " + withCommas(count) + " more"}, false)->setDisabled(true);
}

class RulesPanel final : public Panel {
 public:
  explicit RulesPanel(Session& session) : Panel(session, "rulesPanel") {
    note_->setWordWrap(true);
    auto* copy = new QPushButton("Copy Rule");
    copy->setToolTip("As an expression for constraints, expect_failures or --where");
    column->addLayout(toolRow({note_, copy}));
    column->addWidget(table_, 1);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(table_, &QTreeWidget::itemClicked, this, [this] {
      if (const SharedRule* rule = current(); rule && isCurrent(shown_))
        this->session.selectRow(rule->rows[0], rule->mark);
    });
    connect(table_, &QTreeWidget::currentItemChanged, copy,
            [this, copy] { copy->setEnabled(current() && !current()->rule.terms.empty()); });
    connect(copy, &QPushButton::clicked, this,
            [this] { QApplication::clipboard()->setText(qs(current()->rule.text())); });
    copy->setEnabled(false);
  }

 private:
  [[nodiscard]] const SharedRule* current() const {
    const auto index = static_cast<size_t>(table_->currentIndex().row());
    return index < rules_.size() ? &rules_[index] : nullptr;
  }

  void showNothing(const std::string& reason) {
    rules_.clear();
    table_->clear();
    note_->setText(qs(reason));
  }

  void refresh() override {
    worker_.abandon();
    if (const std::string reason = whyEmpty(session); !reason.empty()) return showNothing(reason);
    if (rules_.empty()) note_->setText("Finding the rules…");
    const auto job = [this, results = session.results(), variants = session.filtered().variants](const StopFlag& stop) {
      size_t left = 0;
      const auto rules = RuleFinder(results->matrix(), variants, maxRuleTerms).survey(maxRows, left, stop);
      return [this, results, rules, left] { show(results, rules, left); };
    };
    worker_.start(job, [this](const std::string& error) { showNothing(error); });
  }

  void show(const std::shared_ptr<const Results>& results, const std::vector<SharedRule>& rules, size_t left) {
    const int scrolled = table_->verticalScrollBar()->value();
    const std::string among = session.isFiltered()
                                  ? "the " + counted(session.filtered().variants.size(), "filtered variant")
                                  : "all variants";
    showNothing(rules.empty() ? "Everything holds or is covered in " + among + "."
                              : "Each rule is exact among " + among + ".");
    shown_ = results;
    rules_ = rules;
    for (const auto& [rows, mark, rule] : rules)
      setMark(addRow(table_, {namesOf(results->matrix(), rows, "\n"), "", withCommas(rule.variants), linesOf(rule)}), 1,
              mark);
    noteLeftOut(table_, left);
    fitColumns(table_);
    table_->verticalScrollBar()->setValue(scrolled);
  }

  std::shared_ptr<const Results> shown_;
  std::vector<SharedRule> rules_;
  QLabel* note_ = plainLabel({}, true);
  QTreeWidget* table_ = tableOf("rules", {"Property", "Verdict", "#Variants", "Exactly when"});
  Worker worker_;
};

std::string scopeOf(const RunRecord& run) {
  std::vector<std::string> notes;
  if (run.kind == RunKind::Tests) notes.push_back("tests for " + run.fact("goals"));
  if (const std::string glob = run.fact("properties", "*"); glob != "*") notes.push_back("only " + glob);
  if (!run.fact("shard").empty()) notes.push_back("shard " + run.fact("shard"));
  if (static_cast<int64_t>(run.variants) < leadingNumber(run.fact("planned")))
    notes.push_back((run.fact("seconds").empty() ? "unfinished, of " : "stopped, of ") +
                    withCommas(leadingNumber(run.fact("planned"))));
  return join(notes, "; ");
}

class HistoryPanel final : public Panel {
 public:
  explicit HistoryPanel(Session& session) : Panel(session, "historyPanel") {
    runs_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    runs_->setUniformRowHeights(true);
    summary_->setObjectName("comparison");
    summary_->setWordWrap(true);
    visit_->setToolTip("Show every view as it was after this run");
    QLabel* hint = plainLabel("Select a run to compare it with the one before, or any two with Ctrl.", true);
    hint->setWordWrap(true);
    column->addLayout(toolRow({hint, visit_}));
    column->addWidget(runs_, 2);
    column->addLayout(toolRow({summary_}));
    column->addWidget(changes_, 3);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(runs_, &QTreeWidget::itemSelectionChanged, this, [this] {
      chosen_ = selectedRuns();
      compare();
    });
    connect(visit_, &QPushButton::clicked, this, [this] { visit(); });
    connect(runs_, &QTreeWidget::itemDoubleClicked, this, [this] { visit(); });
    connect(changes_, &QTreeWidget::itemClicked, this, [this] { choose(changes_->currentIndex().row()); });
  }

 private:
  struct Comparison {
    std::shared_ptr<const Space> space;
    std::string summary;
    std::vector<Shift> shifts;
    std::vector<std::string> rules;  // of the first shifts
  };

  [[nodiscard]] std::set<int64_t> selectedRuns() const {
    std::set<int64_t> ids;
    for (const QTreeWidgetItem* item : runs_->selectedItems()) ids.insert(item->text(0).toLongLong());
    return ids;
  }
  [[nodiscard]] const RunRecord* lastSelected() const {
    const std::set<int64_t> ids = selectedRuns();
    if (ids.empty() || !shown_) return nullptr;
    return &*std::find_if(shown_->runs.begin(), shown_->runs.end(),
                          [&](const RunRecord& run) { return run.id == *ids.rbegin(); });
  }

  void refresh() override {
    const size_t known = shown_ ? shown_->runs.size() : 0;
    shown_ = session.results();
    if (!shown_ || shown_->runs.size() != known) chosen_.clear();
    const QSignalBlocker quiet(runs_);
    runs_->clear();
    for (size_t i = shown_ ? shown_->runs.size() : 0; i-- > 0;) {
      const RunRecord& run = shown_->runs[i];
      const QDateTime started = QDateTime::fromString(qs(run.started) + "Z", Qt::ISODate).toLocalTime();
      const std::string seconds =
          run.fact("seconds").empty() ? "" : fmt::format("{:.1f} s", qs(run.fact("seconds")).toDouble());
      addRow(runs_,
             {std::to_string(run.id), started.toString("yyyy-MM-dd  HH:mm:ss").toStdString(), withCommas(run.variants),
              seconds, scopeOf(run)},
             false)
          ->setSelected(chosen_.empty() ? run.id == shown_->run.id : chosen_.contains(run.id));
    }
    fitColumns(runs_);
    compare();
  }

  void visit() {
    if (const RunRecord* run = lastSelected())
      session.setViewpoint({run->kind, run == &shown_->runs.back() ? INT64_MAX : run->id});
  }

  void compare() {
    worker_.abandon();
    const RunRecord* last = lastSelected();
    visit_->setEnabled(last);
    if (!last || !isCurrent(shown_)) return show({{}, shown_ && shown_->runs.empty() ? "There are no runs yet." : ""});
    const int64_t first = *selectedRuns().begin();
    const auto job = [this, shown = shown_, path = session.design().storePath(), kind = last->kind, first,
                      last = last->id, variants = session.filtered().variants](const StopFlag& stop) {
      Store store(path);
      const std::shared_ptr<const Space>& space = shown->space;
      const auto later = shown->run.id == last ? shown : std::make_shared<const Results>(space, store, kind, last);
      const Results& after = *later;
      const Results before(space, store, kind, first == last ? after.previousRun() : first);
      Comparison found{space, fmt::format("Run {} is the first.", last)};
      if (before.run.id) {
        found.shifts = compareMatrices(before.matrix(), after.matrix(), variants);
        found.summary =
            fmt::format("From run {} to run {}: {}", before.run.id, last, summaryOf(found.shifts, before, after));
      }
      RuleFinder finder(after.matrix(), variants, maxRuleTerms);
      for (size_t i = 0; i < std::min(found.shifts.size(), maxRows) && !stop; ++i)
        found.rules.push_back(linesOf(finder.ruleFor(found.shifts[i].variants)));
      return [this, found] { show(found); };
    };
    worker_.start(job, [this](const std::string& error) { show({{}, error}); });
  }

  void show(Comparison comparison) {
    comparison_ = std::move(comparison);
    summary_->setText(qs(comparison_.summary));
    changes_->clear();
    for (size_t i = 0; i < comparison_.rules.size(); ++i) {
      const Shift& shift = comparison_.shifts[i];
      QTreeWidgetItem* item =
          addRow(changes_, {shift.property, "", "", withCommas(shift.variants.size()), comparison_.rules[i]});
      setMark(item, 1, shift.before);
      setMark(item, 2, shift.after);
    }
    noteLeftOut(changes_, comparison_.shifts.size() - comparison_.rules.size());
    fitColumns(changes_);
  }

  void choose(size_t index) {
    if (index >= comparison_.rules.size() || !session.results() || session.results()->space != comparison_.space)
      return;
    const Shift& shift = comparison_.shifts[index];
    if (const auto row = session.matrix().rowNamed(shift.property)) session.select({*row, shift.variants[0]});
  }

  std::shared_ptr<const Results> shown_;
  std::set<int64_t> chosen_;  // by the user; else the latest is compared
  Comparison comparison_;
  QTreeWidget* runs_ = tableOf("runs", {"#Run", "Started", "#Variants", "#Time", "Notes"});
  QPushButton* visit_ = named<QPushButton>("visitRun", "Show This Run");
  QLabel* summary_ = plainLabel();
  QTreeWidget* changes_ = tableOf("changes", {"Property", "Before", "After", "#Variants", "Exactly when"});
  Worker worker_;
};

class ProblemsPanel final : public Panel {
 public:
  explicit ProblemsPanel(Session& session) : Panel(session, "problemsPanel") {
    table_->setTextElideMode(Qt::ElideRight);
    column->addWidget(table_);
    connect(&session, &Session::resultsChanged, this, &Panel::invalidate);
    connect(&session, &Session::stateChanged, this,
            [this] { this->session.fault() == fault_ ? void() : invalidate(); });
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated})
      connect(table_, signal, this, [this](QTreeWidgetItem* item, int) {
        if (const auto place = placeOf(item->data(0, Qt::UserRole).toString().toStdString(), this->session))
          Q_EMIT this->session.sourceWanted(*place);
      });
  }

 private:
  void refresh() override {
    table_->clear();
    fault_ = session.fault();
    if (!fault_.empty()) add(fault_, "");
    std::map<std::string_view, Indices> messages;
    for (uint32_t variant = 0; session.results() && variant < session.results()->outcomes.size(); ++variant)
      if (const std::string& error = session.results()->outcomes[variant].error; !error.empty())
        messages[error].push_back(variant);
    for (const auto& [message, variants] : messages)
      if (table_->topLevelItemCount() < static_cast<int>(maxRows))
        add(std::string(message), session.matrix().label(variants[0]) +
                                      (variants.size() > 1 ? " and " + withCommas(variants.size() - 1) + " more" : ""));
    if (!table_->topLevelItemCount()) addRow(table_, {"", "There are no problems."}, false)->setDisabled(true);
    for (const int i : {0, 1}) table_->resizeColumnToContents(i);
  }

  void add(const std::string& message, const std::string& variants) {
    const auto place = placeOf(message, session);
    const std::string where =
        place ? SourcePosition{QFileInfo(qs(place->file)).fileName().toStdString(), place->line}.text() : "";
    QTreeWidgetItem* item =
        addRow(table_, {where, place ? message.substr(message.find(": ") + 2) : message, variants}, false);
    item->setData(0, Qt::UserRole, qs(message));
    item->setIcon(0, iconOf(Mark::Error));
    item->setForeground(0, colour(Ink::Accent));
  }

  std::string fault_;
  QTreeWidget* table_ = tableOf("problems", {"Where", "Problem", "Variants"});
};

}  // namespace

std::optional<SourcePosition> placeOf(const std::string& message, const Session& session) {
  const size_t end = message.find(": ");
  if (end == std::string::npos) return std::nullopt;
  SourcePosition place{message.substr(0, end)};
  const size_t colon = place.file.rfind(':');
  if (const auto line = colon == std::string::npos ? std::nullopt : parseInteger(place.file.substr(colon + 1)))
    place = {place.file.substr(0, colon), static_cast<unsigned>(*line)};
  // A run that was started in another folder has named the file from there.
  const std::string folder = session.results() ? session.results()->project().folder : ".";
  for (std::string tail = place.file; !isFile(place.file); tail.erase(0, tail.find('/') + 1)) {
    place.file = resolvePath(folder, tail);
    if (tail.find('/') == std::string::npos) break;
  }
  return isFile(place.file) && extensionOf(place.file) != ".db" ? std::optional(place) : std::nullopt;
}

Panel* makeRulesPanel(Session& session) { return new RulesPanel(session); }
Panel* makeHistoryPanel(Session& session) { return new HistoryPanel(session); }
Panel* makeProblemsPanel(Session& session) { return new ProblemsPanel(session); }

}  // namespace cohort
