#include <fmt/core.h>

#include "app/gui/panels.hpp"
#include "app/report/matrix_figure.hpp"
#include "app/report/wording.hpp"

namespace cohort {
namespace {

std::optional<size_t> groupHolding(const std::vector<Indices>& groups, uint32_t member) {
  const auto found = std::find_if(groups.begin(), groups.end(), [&](const Indices& group) {
    return std::binary_search(group.begin(), group.end(), member);
  });
  return found == groups.end() ? std::nullopt : std::optional<size_t>(found - groups.begin());
}

class MatrixPanel final : public Panel {
 public:
  explicit MatrixPanel(Session& session) : Panel(session, "matrixPanel") {
    search_->setPlaceholderText("Find properties");
    search_->setToolTip("Part of a name; * and ? are wildcards (Ctrl+F)");
    search_->setClearButtonEnabled(true);
    search_->setMaximumWidth(220);
    foldVariants_->setToolTip("Variants with the same verdicts share a column");
    foldProperties_->setToolTip("Properties with the same verdicts share a row; double-click one to open it");
    group_->setToolTip("Keep the values of one parameter apart, side by side");
    for (QCheckBox* box : {foldVariants_, foldProperties_}) {
      box->setChecked(QSettings().value(box->objectName(), true).toBool());
      connect(box, &QCheckBox::toggled, this, [this, box](bool on) {
        QSettings().setValue(box->objectName(), on);
        unfolded_.clear();
        invalidate();
      });
    }
    column->addLayout(toolRow({search_, group_, nullptr, plainLabel("Fold", true), foldVariants_, foldProperties_}));
    column->addWidget(view_, 1);
    column->addLayout(toolRow({legend_}));
    connect(search_, &QLineEdit::textChanged, this, &Panel::invalidate);
    connect(group_, &QComboBox::currentIndexChanged, this, &Panel::invalidate);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(&session, &Session::stateChanged, this, [this] { figure_ ? void() : invalidate(); });
    connect(&session, &Session::selectionChanged, this, [this] { follow(true); });

    view_->draw = [this](Canvas& canvas, Box view) { figure_->draw(canvas, view, selected_); };
    view_->resized = [this] { fit(); };
    view_->tooltip = [this](Point point) { return describe(figure_->hit(point, view_->view())); };
    view_->clicked = [this](Point point) { choose(figure_->hit(point, view_->view())); };
    view_->doubleClicked = [this](Point point) { open(figure_->hit(point, view_->view())); };
    view_->keyPressed = [this](int key) { return move(key); };
    view_->fillMenu = [this](Point point, QMenu& menu) { fillMenu(figure_->hit(point, view_->view()), menu); };
    view_->setMessage(whyEmpty(session));
  }

 private:
  void refresh() override {
    figure_.reset();
    shown_ = session.results();
    counts_ = {};
    legend_->update();
    const std::vector<Parameter> none;
    const std::vector<Parameter>& parameters = shown_ ? shown_->project().parameters : none;
    QStringList groups{"No grouping"};
    for (const Parameter& parameter : parameters) groups.append("Group by " + qs(parameter.name));
    setItems(group_, groups);
    if (const std::string reason = whyEmpty(session); !reason.empty()) return view_->setMessage(reason);

    const Matrix& matrix = session.matrix();
    Indices rows = firstIndices(matrix.rows.size());
    if (const std::string pattern = "*" + search_->text().trimmed().toStdString() + "*"; pattern != "**")
      std::erase_if(rows, [&](uint32_t row) { return !matchesGlob(pattern, matrix.rows[row].name); });
    if (rows.empty()) return view_->setMessage("No property has that in its name.");
    FoldOptions options{foldVariants_->isChecked(), foldProperties_->isChecked(), {}, unfolded_};
    if (group_->currentIndex() > 0) options.groupBy = group_->currentIndex() - 1;
    figure_ = std::make_unique<MatrixFigure>(
        matrix, fold(matrix, rows, session.filtered().variants, options, shown_->stale), shown_->stale, 0);
    for (const uint32_t row : rows)
      for (size_t mark = 0; mark < counts_.size(); ++mark) counts_[mark] += matrix.rows[row].counts[mark];
    view_->setMessage({});
    fit();
    follow(false);
  }

  void fit() {
    figure_->fitTo(view_->view().width - 8);
    const Box end = figure_->cell(figure_->folding().rows.size(), figure_->folding().columns.size());
    view_->setExtent({end.x + 8, end.y + 8});
  }

  void follow(bool scroll) {
    if (!figure_ || !isCurrent(shown_)) return;
    selected_ = {};
    if (const auto cell = session.selection())
      selected_ = {groupHolding(figure_->folding().rows, cell->row),
                   groupHolding(figure_->folding().columns, cell->variant)};
    const Box corner = figure_->cell(0, 0);
    if (scroll && selected_.row && selected_.column)
      view_->reveal(figure_->cell(*selected_.row, *selected_.column), {corner.x, corner.y});
    view_->viewport()->update();
  }

  void choose(const MatrixFigure::Hit& hit) {
    if (!isCurrent(shown_) || (!hit.row && !hit.column)) return;
    const Folding& folding = figure_->folding();
    const std::optional<Cell> now = session.selection();
    const auto member = [](const Indices& group, std::optional<uint32_t> kept) {
      return kept && std::binary_search(group.begin(), group.end(), *kept) ? *kept : group[0];
    };
    const uint32_t row =
        member(folding.rows[hit.row.value_or(selected_.row.value_or(0))], now ? std::optional(now->row) : std::nullopt);
    if (!hit.column) return session.selectRow(row, Mark::Fails);
    session.select({row, member(folding.columns[*hit.column], now ? std::optional(now->variant) : std::nullopt)});
  }

  void open(const MatrixFigure::Hit& hit) {
    if (!isCurrent(shown_)) return;
    choose(hit);
    if (hit.row && hit.column) return Q_EMIT session.traceWanted();
    if (hit.column && hit.parameter) return narrowTo(*hit.column, *hit.parameter);
    if (!hit.row) return;
    const std::string& name = session.matrix().rows[figure_->folding().rows[*hit.row][0]].name;
    if (!unfolded_.erase(name)) unfolded_.insert(name);
    invalidate();
  }

  void narrowTo(size_t at, size_t parameter) {
    ValueFilter filter = session.filter();
    filter[parameter] = figure_->valuesIn(at, parameter);
    session.setFilter(filter);
  }

  bool move(int key) {
    if (key == Qt::Key_Return || key == Qt::Key_Enter) return Q_EMIT session.traceWanted(), true;
    const int down = (key == Qt::Key_Down) - (key == Qt::Key_Up);
    const int right = (key == Qt::Key_Right) - (key == Qt::Key_Left);
    const auto step = [](std::optional<size_t> from, int by, size_t count) -> size_t {
      return from ? std::clamp<int64_t>(static_cast<int64_t>(*from) + by, 0, static_cast<int64_t>(count) - 1) : 0;
    };
    if (down || right)
      choose({step(selected_.row, down, figure_->folding().rows.size()),
              step(selected_.column, right, figure_->folding().columns.size())});
    return down || right;
  }

  [[nodiscard]] std::string describe(const MatrixFigure::Hit& hit) const {
    const Matrix& matrix = shown_->matrix();
    const Folding& folding = figure_->folding();
    std::vector<std::string> lines;
    if (hit.row) lines.push_back(namesOf(matrix, folding.rows[*hit.row], "\n"));
    if (!hit.column) return join(lines, "\n");
    const Indices& variants = folding.columns[*hit.column];
    const std::string where = counted(variants.size(), "variant") + (shown_->stale[variants[0]] ? " (stale)" : "");
    lines.push_back(hit.row ? fmt::format("{} in {}", nameOf(matrix.at(folding.rows[*hit.row][0], variants[0])), where)
                            : where);
    for (size_t p = 0; p < matrix.project.parameters.size(); ++p) {
      std::vector<std::string> values;
      for (const uint32_t value : figure_->valuesIn(*hit.column, p))
        if (values.size() <= 10)
          values.push_back(values.size() < 10 ? matrix.project.parameters[p].values[value].shown() : "…");
      lines.push_back("   " + matrix.project.parameters[p].name + " = " + join(values, ", "));
    }
    return join(lines, "\n");
  }

  void fillMenu(const MatrixFigure::Hit& hit, QMenu& menu) {
    choose(hit);
    const std::optional<Cell> cell = session.selection();
    if (!isCurrent(shown_) || !cell || !hit.column) return;
    const Matrix& matrix = session.matrix();
    const auto add = [&](const QString& text, const std::function<void()>& action) {
      return menu.addAction(text, this, [this, action, shown = shown_] { isCurrent(shown) ? action() : void(); });
    };
    add("Show the Trace", [this] {
      Q_EMIT session.traceWanted();
    })->setEnabled(hasTrace(matrix.at(cell->row, cell->variant)));
    add("Show the Source",
        [this, position = matrix.rows[cell->row].position] { Q_EMIT session.sourceWanted(position); });
    const Indices variants = figure_->folding().columns[*hit.column];
    add(variants.size() > 1 ? qs("Run These " + withCommas(variants.size()) + " Variants") : "Run This Variant",
        [this, variants] { session.run(variants); })
        ->setEnabled(!session.isRunning());
    add("Copy the Variant",
        [name = shown_->space->names[cell->variant]] { QApplication::clipboard()->setText(qs(name)); });
  }

  std::shared_ptr<const Results> shown_;
  std::unique_ptr<MatrixFigure> figure_;
  MatrixFigure::Hit selected_;
  MarkCounts counts_{};
  std::set<std::string> unfolded_;
  QLineEdit* search_ = named<QLineEdit>("findProperties");
  QComboBox* group_ = named<QComboBox>("groupBy");
  QCheckBox* foldVariants_ = named<QCheckBox>("foldVariants", "variants");
  QCheckBox* foldProperties_ = named<QCheckBox>("foldProperties", "properties");
  FigureView* view_ = new FigureView("matrix");
  Strip* legend_ = new Strip(22, [this](Canvas& canvas, Box) { legendOf(counts_, 1e4).draw(canvas); });
};

}  // namespace

std::string whyEmpty(const Session& session) {
  if (!session.results()) return session.fault().empty() ? "Opening…" : "The project cannot be opened.";
  const Results& results = *session.results();
  if (!results.matrix().rows.empty())
    return session.filtered().variants.empty() ? "No variant has all these values." : "";
  if (session.isRunning()) return "Working on the first variants…";
  if (results.kind == RunKind::Tests) return "No tests have been generated yet.";
  if (results.uncheckedCount() < results.checked.size()) return "No variant has a property to show. See Problems.";
  return counted(results.checked.size(), "variant") + " to check. Press Run (F5).";
}

Panel* makeMatrixPanel(Session& session) { return new MatrixPanel(session); }

}  // namespace cohort
