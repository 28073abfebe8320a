#include "app/gui/main_window.hpp"

#include "app/gui/dialogs.hpp"
#include "app/gui/panels.hpp"
#include "app/gui/status.hpp"

namespace cohort {
namespace {

constexpr const char* designFiles = "*.sv *.v *.c *.aig *.aag *.btor2 *.sby";
constexpr int sourceTab = 4;

}  // namespace

MainWindow::MainWindow() {
  const QSettings settings;
  applyTheme(static_cast<Theme>(settings.value("theme").toUInt() % 3));
  setWindowIcon(iconOf(Glyph::Application));
  setAcceptDrops(true);
  loadRunSettings(session_.options);
  addFileMenu();
  addRunMenu();
  addViews();
  addViewMenu();
  addHelpMenu();
  addToolBar();
  fillStatusBar(statusBar(), session_);
  connect(&session_, &Session::stateChanged, this, &MainWindow::updateCommands);
  connect(&session_, &Session::viewChanged, this, &MainWindow::updateCommands);
  connect(&session_, &Session::traceWanted, this, &MainWindow::showTrace);
  connect(&session_, &Session::sourceWanted, this, [this] { tabs_->setCurrentIndex(sourceTab); });
  connect(&session_, &Session::notice, this,
          [this](const QString& text, bool isFailure) { isFailure ? warn(text) : void(); });
  if (!restoreGeometry(settings.value("geometry").toByteArray()))
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() * 0.95));
  resize(size().boundedTo(screen()->availableSize()));
  layout_ = settings.value("layout").toByteArray();
  for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->hide();
  updateCommands();
}

MainWindow::~MainWindow() {
  // The views use the session, which goes before the widgets of the base class would.
  session_.disconnect();
  qDeleteAll(findChildren<QDialog*>(Qt::FindDirectChildrenOnly));
  qDeleteAll(findChildren<QDockWidget*>());
  delete pages_;
}

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const QString& help, const std::function<void()>& action) {
  QAction* added = menu->addAction(text);
  added->setObjectName(name);
  added->setShortcut(keys);
  if (!help.isEmpty())
    added->setToolTip(help + (keys.isEmpty() ? "" : " (" + keys.toString(QKeySequence::NativeText) + ")"));
  menu->setToolTipsVisible(true);
  connect(added, &QAction::triggered, this, [this, action] {
    try {
      action();
    } catch (const std::exception& error) {
      warn(error.what());
    }
  });
  return added;
}

void MainWindow::addFileMenu() {
  QMenu* menu = menuBar()->addMenu("&File");
  addCommand(menu, "new", "&New Project…", QKeySequence::New, "Make a project from source files", [this] {
    createProject();
  })->setIcon(iconOf(Glyph::New));
  addCommand(menu, "open", "&Open…", QKeySequence::Open, "Open a project, or source files as they are", [this] {
    openPaths(QFileDialog::getOpenFileNames(
        this, "Open", folder(), QString("Projects and designs (*.json %1);;All files (*)").arg(designFiles)));
  })->setIcon(iconOf(Glyph::Open));
  QMenu* recent = menu->addMenu("Open &Recent");
  connect(menu, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : recentProjects())
      recent->addAction(QString(path).replace("&", "&&"), this, [this, path] { openPaths({path}); });
    recent->setDisabled(recent->isEmpty());
  });
  addCommand(menu, "edit", "&Edit Project…", {"Ctrl+E"}, "Change the parameters' values and the constraints", [this] {
    editProject();
  })->setIcon(iconOf(Glyph::Edit));
  menu->addSeparator();
  QMenu* exports = menu->addMenu(iconOf(Glyph::Export), "E&xport");
  exports->menuAction()->setObjectName("export");
  exports->menuAction()->setToolTip("Write a report of all variants");
  for (size_t i = 0; i < reportFormats.size(); ++i)
    addCommand(exports, ("export-" + std::string(reportFormats[i].name)).c_str(), qs(reportFormats[i].title) + "…",
               i == 0 ? QKeySequence("Ctrl+Shift+E") : QKeySequence(), {},
               [this, i] { exportReport(static_cast<ReportFormat>(i)); });
  addCommand(exports, "exportSuite", "Test Suite…", {}, "The tests for the goals that are shown", [this] {
    const QString chosen = QFileDialog::getExistingDirectory(this, "Export the Test Suite to a Folder", folder());
    if (!chosen.isEmpty() && session_.results()) session_.exportTests(chosen.toStdString());
  });
  menu->addSeparator();
  addCommand(menu, "close", "&Close Project", {"Ctrl+W"}, {}, [this] { session_.close(); });
  addCommand(menu, "quit", "&Quit", {"Ctrl+Q"}, {}, [this] { close(); });
}

void MainWindow::addRunMenu() {
  QMenu* menu = menuBar()->addMenu("&Run");
  addCommand(menu, "run", "&Run", {"F5"}, "Check every variant; what is unchanged is reused", [this] {
    session_.run();
  })->setIcon(iconOf(Glyph::Run));
  addCommand(menu, "runSelection", "Run &Selection", {"Ctrl+F5"},
             "Check the filtered variants, or without a filter the selected one",
             [this] {
               const std::optional<Cell> cell = session_.selection();
               session_.run(session_.isFiltered() || !cell ? session_.filtered().variants : Indices{cell->variant});
             })
      ->setIcon(iconOf(Glyph::RunSome));
  addCommand(menu, "generate", "&Generate Tests…", {"Ctrl+G"},
             "Find tests for coverage goals, and prove the rest unreachable",
             [this] { showTestGeneration(this, session_); })
      ->setIcon(iconOf(Glyph::Tests));
  addCommand(menu, "stop", "S&top", {"Shift+F5"}, "Stop, and keep what was found", [this] {
    session_.stop();
  })->setIcon(iconOf(Glyph::Stop));
  menu->addSeparator();
  QAction* always = addCommand(menu, "rerunOnSave", "Run &Whenever a File Is Saved", {}, {}, [this] {
    QSettings().setValue("rerunOnSave", session_.rerunsOnSave = command("rerunOnSave")->isChecked());
    if (session_.rerunsOnSave && session_.results() && session_.results()->staleCount()) session_.run();
  });
  always->setCheckable(true);
  always->setChecked(session_.rerunsOnSave = QSettings().value("rerunOnSave").toBool());
  addCommand(menu, "settings", "S&ettings…", {"Ctrl+,"}, "Time limit, threads and engine",
             [this] { showRunSettings(this, session_.options); });
  connect(&session_, &Session::selectionChanged, this, &MainWindow::updateCommands);
}

QDockWidget* MainWindow::addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area) {
  auto* dock = named<QDockWidget>(name, title);
  dock->setWidget(content);
  auto* close = new QToolButton;
  close->setText("×");
  close->setAutoRaise(true);
  close->setToolTip("Hide this; the View menu brings it back");
  connect(close, &QToolButton::clicked, dock, &QWidget::close);
  auto* bar = named<QFrame>("dockTitle");
  bar->setLayout(toolRow({plainLabel(title, true), nullptr, close}));
  bar->layout()->setContentsMargins(10, 4, 4, 4);
  dock->setTitleBarWidget(bar);
  dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
  addDockWidget(area, dock);
  return dock;
}

void MainWindow::addViews() {
  tabs_->setObjectName("views");
  tabs_->addTab(makeMatrixPanel(session_), "Matrix");
  tabs_->addTab(makeRulesPanel(session_), "Rules");
  tabs_->addTab(makeTradeOffPanel(session_), "Trade-offs");
  tabs_->addTab(makeHeatMapPanel(session_), "Heat Map");
  tabs_->insertTab(sourceTab, makeSourcePanel(session_, inspector_), "Source");
  tabs_->addTab(makeHistoryPanel(session_), "History");
  rows_->addItems({"Properties", "Test goals"});
  rows_->setToolTip("What the rows of the matrix are");
  connect(rows_, &QComboBox::activated, this,
          [this](int kind) { session_.setViewpoint({static_cast<RunKind>(kind)}); });
  auto* corner = new QWidget;
  corner->setLayout(toolRow({rows_}));
  corner->layout()->setContentsMargins(0, 3, 10, 3);
  tabs_->setCornerWidget(corner);
  auto* workspace = new QWidget;
  auto* column = new QVBoxLayout(workspace);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(0);
  column->addWidget(makeBanner(session_, command("rerunOnSave")));
  column->addWidget(tabs_, 1);
  pages_->addWidget(makeStartPage(command("new"), command("open"), [this](const QString& path) { openPaths({path}); }));
  pages_->addWidget(workspace);
  setCentralWidget(pages_);
  setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  filter_ = addDock("filterDock", "Parameters", makeFilterPanel(session_), Qt::LeftDockWidgetArea);
  details_ = addDock("detailsDock", "Details", makeCellPanel(session_, inspector_), Qt::RightDockWidgetArea);
  trace_ = addDock("traceDock", "Trace", makeWavePanel(session_, inspector_), Qt::BottomDockWidgetArea);
  problems_ = addDock("problemsDock", "Problems", makeProblemsPanel(session_), Qt::BottomDockWidgetArea);
  tabifyDockWidget(trace_, problems_);
}

void MainWindow::addViewMenu() {
  QMenu* menu = menuBar()->addMenu("&View");
  menu->menuAction()->setObjectName("view");
  for (int i = 0; i < tabs_->count(); ++i)
    addCommand(menu, "", tabs_->tabText(i), QString("Ctrl+%1").arg(i + 1), {},
               [this, i] { tabs_->setCurrentIndex(i); });
  menu->addSeparator();
  for (QDockWidget* dock : {filter_, details_, trace_, problems_}) menu->addAction(dock->toggleViewAction());
  trace_->toggleViewAction()->setShortcut({"Ctrl+T"});
  addCommand(menu, "resetLayout", "Reset the &Layout", {}, {}, [this] { arrangeDocks(); });
  menu->addSeparator();
  addCommand(menu, "find", "&Find", QKeySequence::Find, "Find properties, or signals in a trace", [this] { find(); });
  addCommand(menu, "clearValues", "&Clear the Filter", {"Ctrl+0"}, {},
             [this] { session_.results() ? session_.setFilter({}) : void(); });
  menu->addSeparator();
  QMenu* themes = menu->addMenu("T&heme");
  auto* group = new QActionGroup(this);
  for (const auto& [theme, name] :
       {std::pair{Theme::System, "System"}, {Theme::Light, "Light"}, {Theme::Dark, "Dark"}}) {
    QAction* action = addCommand(themes, name, name, {}, {}, [theme = theme] {
      QSettings().setValue("theme", static_cast<int>(theme));
      applyTheme(theme);
    });
    action->setCheckable(true);
    action->setChecked(QSettings().value("theme").toInt() == static_cast<int>(theme));
    group->addAction(action);
  }
}

void MainWindow::addHelpMenu() {
  QMenu* menu = menuBar()->addMenu("&Help");
  addCommand(menu, "shortcuts", "&Keyboard Shortcuts", QKeySequence::HelpContents, {}, [this] {
    QString rows;
    const auto add = [&](const QString& keys, QString text) {
      rows += "<tr><td><b>" + keys + "</b>&nbsp;&nbsp;&nbsp;</td><td>" + text.remove('&').remove("…") + "</td></tr>";
    };
    for (const QAction* action : findChildren<QAction*>())
      if (!action->shortcut().isEmpty()) add(action->shortcut().toString(QKeySequence::NativeText), action->text());
    add("Arrows", "Move in the matrix, the parameters or the trace");
    add("Enter", "Show the selected cell's trace");
    add("Space", "Tick a parameter's value");
    add("+, −, Ctrl+wheel", "Zoom the trace");
    QMessageBox::about(this, "Keyboard Shortcuts", "<table>" + rows + "</table>");
  });
  addCommand(menu, "about", "&About Cohort", {}, {}, [this] {
    QMessageBox::about(this, "About Cohort",
                       "<b>Cohort " COHORT_VERSION
                       "</b><p>Checks every variant of a parameterized design.</p><p>Built with Qt " QT_VERSION_STR
                       ".</p>");
  });
}

void MainWindow::addToolBar() {
  tools_ = QMainWindow::addToolBar("Tools");
  tools_->setObjectName("tools");
  tools_->setMovable(false);
  tools_->toggleViewAction()->setVisible(false);
  tools_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  tools_->setIconSize({20, 20});
  for (const std::string_view name : {"open", "edit", "", "run", "runSelection", "generate", "stop", "", "export"})
    name.empty() ? void(tools_->addSeparator()) : tools_->addAction(command(name.data()));
  static_cast<QToolButton*>(tools_->widgetForAction(command("export")))->setPopupMode(QToolButton::InstantPopup);
}

void MainWindow::arrangeDocks() {
  if (!session_.isOpen()) return;
  addDockWidget(Qt::LeftDockWidgetArea, filter_);
  addDockWidget(Qt::RightDockWidgetArea, details_);
  addDockWidget(Qt::BottomDockWidgetArea, trace_);
  tabifyDockWidget(trace_, problems_);
  for (QDockWidget* dock : {filter_, details_, trace_, problems_})
    dock->setVisible(dock == filter_ || dock == details_);
  resizeDocks({filter_, details_}, {230, width() > 1200 ? 330 : 260}, Qt::Horizontal);
}

void MainWindow::showPage() {
  const bool open = session_.isOpen();
  if (pages_->currentIndex() != static_cast<int>(open)) {
    if (!open) layout_ = saveState();
    pages_->setCurrentIndex(open);
    if (open && !restoreState(layout_)) arrangeDocks();
    if (open) problems_->hide();
    for (QDockWidget* dock : open ? QList<QDockWidget*>() : findChildren<QDockWidget*>()) dock->hide();
  }
  for (QDockWidget* dock : {filter_, details_, trace_, problems_}) dock->toggleViewAction()->setEnabled(open);
  tools_->setVisible(open);
  statusBar()->setVisible(open);
}

void MainWindow::updateCommands() {
  showPage();
  const std::shared_ptr<const Results>& results = session_.results();
  setWindowTitle(results ? qs(results->project().name) + " – Cohort" : "Cohort");
  const bool ready = results && !session_.isRunning();
  command("run")->setEnabled(ready);
  command("runSelection")
      ->setEnabled(ready &&
                   (session_.isFiltered() ? !session_.filtered().variants.empty() : session_.selection().has_value()));
  command("generate")->setEnabled(ready);
  command("exportSuite")->setEnabled(results && results->kind == RunKind::Tests && results->run.id);
  const auto isOfTests = [](const RunRecord& run) { return run.kind == RunKind::Tests; };
  rows_->setVisible(results && (results->kind == RunKind::Tests ||
                                std::any_of(results->runs.begin(), results->runs.end(), isOfTests)));
  rows_->setCurrentIndex(static_cast<int>(session_.viewpoint().kind));
  command("stop")->setEnabled(session_.isRunning());
  command("edit")->setEnabled(results && !results->project().isCircuitFamily() && !session_.design().namesSby());
  command("close")->setEnabled(session_.isOpen());
  command("export")->setEnabled(results && results->run.id);
  command("export-html")->setEnabled(results && results->run.id);
  const bool hasErrors = results && std::any_of(results->outcomes.begin(), results->outcomes.end(),
                                                [](const Outcome& outcome) { return !outcome.error.empty(); });
  if (std::exchange(hadErrors_, hasErrors) == hasErrors) return;
  problems_->setVisible(hasErrors);
  problems_->raise();
  if (hasErrors && !trace_->isVisible()) resizeDocks({problems_}, {150}, Qt::Vertical);
}

void MainWindow::open(const Arguments& design) {
  if (const QString file = qs(design.projectFile()); QFileInfo::exists(file)) noteRecentProject(file);
  session_.open(design);
  tabs_->setCurrentIndex(0);
  findChild<QWidget*>("matrix")->setFocus();
}

void MainWindow::openPaths(const QStringList& paths) {
  Arguments design;
  for (const QString& path : paths) design.inputs.push_back(path.toStdString());
  if (paths.isEmpty()) return;
  // The folder that a desktop starts a program in means nothing to the user.
  if (design.projectFile().empty()) design.store = QFileInfo(paths[0]).dir().filePath(".cohort/store.db").toStdString();
  open(design);
}

QString MainWindow::folder() const { return session_.results() ? qs(session_.results()->project().folder) : QString(); }

void MainWindow::createProject() {
  std::vector<std::string> sources;
  for (const QString& path : QFileDialog::getOpenFileNames(
           this, "Choose the Design's Sources", folder(), "Verilog, SystemVerilog and C (*.sv *.v *.c);;All files (*)"))
    sources.push_back(path.toStdString());
  if (!sources.empty())
    showNewProject(this, projectOfSources(sources), [this](const QString& path) { openPaths({path}); });
}

void MainWindow::editProject() {
  const std::string file = session_.design().projectFile();
  if (file.empty())
    return showNewProject(this, session_.results()->project(), [this](const QString& path) { openPaths({path}); });
  showProjectEditor(this, file, [this](const QString&) { session_.refresh(); });
}

void MainWindow::exportReport(ReportFormat format) {
  const ReportFormatInfo& info = reportFormats[static_cast<size_t>(format)];
  const QString name = qs(session_.results()->project().name).replace('/', '_') + "-report" + qs(info.extension);
  const QString path = QFileDialog::getSaveFileName(this, "Export", folder() + "/" + name,
                                                    qs(info.title) + " (*" + qs(info.extension) + ")");
  if (!path.isEmpty() && session_.results()) session_.exportReport(format, path.toStdString());
}

void MainWindow::find() {
  const bool inTrace = trace_->isAncestorOf(focusWidget());
  if (!inTrace) tabs_->setCurrentIndex(0);
  auto* field = findChild<QLineEdit*>(inTrace ? "findSignals" : "findProperties");
  field->setFocus();
  field->selectAll();
}

void MainWindow::showTrace() {
  const bool wasHidden = !trace_->isVisible();
  trace_->show();
  trace_->raise();
  if (wasHidden) resizeDocks({trace_}, {height() * 12 / 25}, Qt::Vertical);
}

void MainWindow::warn(const QString& text) {
  auto* box = new QMessageBox(QMessageBox::Warning, "Cohort", {}, QMessageBox::Ok, this);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->open();
}

void MainWindow::closeEvent(QCloseEvent* /*event*/) {
  session_.stop();
  QSettings settings;
  settings.setValue("geometry", saveGeometry());
  settings.setValue("layout", session_.isOpen() ? saveState() : layout_);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (event->mimeData()->hasUrls()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  QStringList paths;
  for (const QUrl& url : event->mimeData()->urls())
    if (url.isLocalFile()) paths.append(url.toLocalFile());
  openPaths(paths);
}

}  // namespace cohort
