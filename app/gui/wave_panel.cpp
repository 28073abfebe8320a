#include "app/gui/panels.hpp"
#include "app/report/wave_figure.hpp"
#include "core/base/files.hpp"
#include "core/insight/choice.hpp"

namespace cohort {
namespace {

constexpr size_t maxStatements = 5000;

class WavePanel final : public Panel {
 public:
  WavePanel(Session& session, Inspector& inspector) : Panel(session, "wavePanel"), inspector_(inspector) {
    search_->setPlaceholderText("Find signals");
    search_->setClearButtonEnabled(true);
    search_->setMaximumWidth(180);
    for (const std::string_view name : radixNames) radix_->addItem(qs(name));
    radix_->setToolTip("The radix of buses; right-click one to set its own");
    neighbour_->setToolTip("Give the same inputs to a variant in which the property holds");
    onlyDiffering_->setToolTip("Show only the signals that differ in the neighbour");
    story_->setObjectName("story");
    story_->setWordWrap(true);
    tools_->setLayout(toolRow({search_, radix_, neighbour_, onlyDiffering_, nullptr, save_}));
    column->addWidget(tools_);
    column->addWidget(view_, 1);
    column->addWidget(path_, 1);
    column->addLayout(toolRow({story_}));
    connect(&inspector, &Inspector::evidenceChanged, this, &Panel::invalidate);
    connect(search_, &QLineEdit::textChanged, this, &Panel::invalidate);
    connect(onlyDiffering_, &QCheckBox::toggled, this, &Panel::invalidate);
    connect(radix_, &QComboBox::currentIndexChanged, this, [this] {
      radixOf_.clear();
      invalidate();
    });
    connect(neighbour_, &QComboBox::activated, this,
            [this](int index) { inspector_.compareWith(index ? std::optional<size_t>(index - 1) : std::nullopt); });
    save_->setMenu(new QMenu(save_));
    save_->menu()->addAction("As VCD…", this, [this] { save(false); })->setObjectName("saveVcd");
    save_->menu()->addAction("As a Test Bench…", this, [this] { save(true); })->setObjectName("saveBench");
    path_->setUniformRowHeights(true);
    connect(path_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
      if (item) Q_EMIT this->session.sourceWanted(trace_->path[firstStep_ + path_->currentIndex().row()].position);
    });

    view_->draw = [this](Canvas& canvas, Box view) { figure_->draw(canvas, view); };
    view_->resized = [this] { zoom(1); };
    view_->clicked = view_->dragged = [this](Point point) { moveTo(stepAt(point), rowAt(point)); };
    view_->keyPressed = [this](int key) { return press(key); };
    view_->zoomed = [this](double factor) { zoom(factor); };
    view_->tooltip = [this](Point point) { return describe(point); };
    view_->fillMenu = [this](Point point, QMenu& menu) { fillMenu(rowAt(point), menu); };
    view_->setMessage(" ");
  }

 private:
  void refresh() override {
    const Inspector::Evidence& evidence = inspector_.evidence();
    if (std::exchange(inspection_, evidence.inspection) != evidence.inspection) {
      zoom_ = 1;
      cursor_ = evidence.trace ? evidence.trace->steps - 1 : 0;
    }
    figure_.reset();
    view_->setMessage(" ");
    const QSignalBlocker quiet(path_);
    path_->clear();
    trace_ = evidence.trace;
    const bool isPath = trace_ && !trace_->path.empty();
    tools_->setVisible(trace_ && !isPath);
    view_->setVisible(!isPath);
    path_->setVisible(isPath);
    offerNeighbours();
    onlyDiffering_->setEnabled(trace_ && trace_->replay);
    story_->setText(trace_ ? qs(storyOf(*trace_)) : "");
    const auto& context = inspector_.context();
    const bool expected = context && hasTrace(context->results->matrix().at(context->cell.row, context->cell.variant));
    if (!trace_)
      return view_->setMessage(expected && !evidence.remark.empty()
                                   ? evidence.remark
                                   : "Select a cell that fails or is covered to see its trace.");

    if (isPath) return showPath();

    std::vector<size_t> waves;
    const std::string pattern = "*" + search_->text().trimmed().toStdString() + "*";
    for (size_t wave = 0; wave < trace_->waves.size(); ++wave)
      if (matchesGlob(pattern, trace_->waves[wave].name) &&
          (!trace_->replay || !onlyDiffering_->isChecked() || trace_->everDiffers(wave)))
        waves.push_back(wave);
    if (waves.empty()) return view_->setMessage("No signal matches.");
    figure_ = std::make_unique<WaveFigure>(*trace_, waves);
    figure_->radix = static_cast<Radix>(radix_->currentIndex());
    figure_->radixOf = radixOf_;
    figure_->cursor = cursor_;
    view_->setMessage({});
    column->activate();
    zoom(1);
  }

  void offerNeighbours() {
    QStringList choices{"No neighbour"};
    if (const auto& context = inspector_.context(); context && trace_)
      for (const uint32_t other : context->nearest)
        choices.append("Compare with " +
                       qs(differenceOf(context->results->matrix(), context->cell.variant, other)).left(48));
    setItems(neighbour_, choices);
    const std::optional<size_t> chosen = inspector_.neighbour();
    neighbour_->setCurrentIndex(chosen && choices.size() > 1 ? static_cast<int>(*chosen) + 1 : 0);
    neighbour_->setEnabled(choices.size() > 1);
  }

  void zoom(double factor) {
    figure_->fitTo(view_->view().width);
    const double fitted = figure_->stepWidth;
    figure_->stepWidth = std::round(std::clamp(fitted * zoom_ * factor, 2.0, 400.0));
    zoom_ = std::clamp(zoom_ * factor, 2 / fitted, 400 / fitted);
    view_->setExtent(figure_->size());
    moveTo(cursor_, figure_->selectedRow);
  }

  [[nodiscard]] size_t stepAt(Point point) const {
    const double x = point.x + view_->view().x - figure_->labelWidth();
    return point.x < figure_->labelWidth() ? cursor_
                                           : std::min(trace_->steps - 1, static_cast<size_t>(x / figure_->stepWidth));
  }
  [[nodiscard]] std::optional<size_t> rowAt(Point point) const {
    const double row = (point.y + view_->view().y - figure_->headingHeight()) / WaveFigure::rowHeight;
    const bool onRow = point.y >= figure_->headingHeight() && row < static_cast<double>(figure_->rows().size());
    return onRow ? std::optional(static_cast<size_t>(row)) : std::nullopt;
  }

  void moveTo(size_t step, std::optional<size_t> row) {
    figure_->cursor = cursor_ = step;
    figure_->selectedRow = row;
    const double y =
        figure_->headingHeight() + (row ? WaveFigure::rowHeight * static_cast<double>(*row) : view_->view().y);
    view_->reveal({figure_->labelWidth() + figure_->stepWidth * static_cast<double>(step), y, figure_->stepWidth,
                   WaveFigure::rowHeight},
                  {figure_->labelWidth(), figure_->headingHeight()});
    view_->viewport()->update();
  }

  bool press(int key) {
    const size_t row = figure_->selectedRow.value_or(0);
    switch (key) {
      case Qt::Key_Left: return moveTo(cursor_ - (cursor_ > 0), figure_->selectedRow), true;
      case Qt::Key_Right: return moveTo(std::min(cursor_ + 1, trace_->steps - 1), figure_->selectedRow), true;
      case Qt::Key_Home: return moveTo(0, figure_->selectedRow), true;
      case Qt::Key_End: return moveTo(trace_->steps - 1, figure_->selectedRow), true;
      case Qt::Key_Up: return moveTo(cursor_, row - (row > 0)), true;
      case Qt::Key_Down: return moveTo(cursor_, std::min(row + 1, figure_->rows().size() - 1)), true;
      case Qt::Key_Plus:
      case Qt::Key_Equal: return zoom(1.25), true;
      case Qt::Key_Minus: return zoom(0.8), true;
      default: return false;
    }
  }

  [[nodiscard]] std::string describe(Point point) const {
    const auto at = rowAt(point);
    if (!at) return {};
    const WaveFigure::Row& row = figure_->rows()[*at];
    const Wave& wave = trace_->waves[row.wave];
    return wave.name + ", " + counted(wave.values[0].size(), "bit") + "\n" + figure_->valueAt(row, stepAt(point)) +
           " in step " + std::to_string(stepAt(point)) +
           (row.wave < trace_->inCone ? ""
                                      : "\nThe property does not depend on it, or it is shown above by another name.");
  }

  void fillMenu(std::optional<size_t> row, QMenu& menu) {
    if (!row) return;
    const std::string name = trace_->waves[figure_->rows()[*row].wave].name;
    for (size_t radix = 0; radix < radixNames.size(); ++radix)
      menu.addAction("Show as " + qs(radixNames[radix]), this, [this, name, radix] {
        radixOf_[name] = static_cast<Radix>(radix);
        invalidate();
      });
    menu.addSeparator();
    menu.addAction("Copy the Name", this, [name] { QApplication::clipboard()->setText(qs(name)); });
  }

  void showPath() {
    const std::string& folder = inspector_.context()->results->project().folder;
    firstStep_ = trace_->path.size() - std::min(trace_->path.size(), maxStatements);
    if (firstStep_) story_->setText(story_->text() + qs(" These are the last " + withCommas(maxStatements) + "."));
    for (const cfa::PathStep& step : std::span(trace_->path).subspan(firstStep_))
      addRow(path_, columnsOf(step, folder))->setFont(2, codeFont());
    fitColumns(path_);
    path_->resizeColumnToContents(2);
    path_->scrollToBottom();
  }

  void save(bool asBench) {
    const auto context = inspector_.context();
    const Inspector::Evidence evidence = inspector_.evidence();
    if (!evidence.trace || !evidence.inspection) return;
    const Matrix& matrix = context->results->matrix();
    const QString name = qs(matrix.rows[context->cell.row].name).replace(QRegularExpression("[^A-Za-z0-9_]+"), "_");
    const std::string path =
        QFileDialog::getSaveFileName(this, "Save the Trace",
                                     qs(matrix.project.folder) + "/" + name + (asBench ? "_bench.sv" : ".vcd"),
                                     asBench ? "SystemVerilog (*.sv)" : "Value change dump (*.vcd)")
            .toStdString();
    if (path.empty()) return;
    session.write([context, evidence, asBench, path](const StopFlag&) {
      const Matrix& of = context->results->matrix();
      const auto [row, variant] = context->cell;
      writeFile(path, asBench ? writeTestBench(evidence.inspection->circuit, evidence.inspection->trace,
                                               benchDesignOf(of.project, of.variants[variant]), of.rows[row].name)
                              : writeVcd(evidence.trace->waves, of.project.name));
      return std::string(path);
    });
  }

  Inspector& inspector_;
  std::shared_ptr<const Inspection> inspection_;
  std::shared_ptr<const TraceView> trace_;
  std::unique_ptr<WaveFigure> figure_;
  std::map<std::string, Radix> radixOf_;
  size_t cursor_ = 0;
  double zoom_ = 1;  // relative to the width that fits
  QWidget* tools_ = new QWidget;
  QLineEdit* search_ = named<QLineEdit>("findSignals");
  QComboBox* radix_ = named<QComboBox>("radix");
  QComboBox* neighbour_ = named<QComboBox>("neighbour");
  QCheckBox* onlyDiffering_ = named<QCheckBox>("onlyDiffering", "Differences only");
  QPushButton* save_ = new QPushButton("Save");
  QLabel* story_ = plainLabel();
  FigureView* view_ = new FigureView("waveform");
  QTreeWidget* path_ = tableOf("path", {"Where", "Function", "Statement", "Values"});
  size_t firstStep_ = 0;  // of the path, that the table starts with
};

}  // namespace

Panel* makeWavePanel(Session& session, Inspector& inspector) { return new WavePanel(session, inspector); }

}  // namespace cohort
