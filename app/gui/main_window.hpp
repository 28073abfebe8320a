#pragma once
#include "app/gui/inspector.hpp"
#include "app/gui/look.hpp"

namespace cohort {

class MainWindow : public QMainWindow {
 public:
  MainWindow();
  ~MainWindow() override;

  void open(const Arguments& design);
  Session& session() { return session_; }
  Inspector& inspector() { return inspector_; }

 protected:
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  /// `name` is the action's object name.
  QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys, const QString& help,
                      const std::function<void()>& action);
  void addFileMenu();
  void addRunMenu();
  void addViewMenu();
  void addHelpMenu();
  void addToolBar();
  void addViews();
  QDockWidget* addDock(const char* name, const QString& title, QWidget* content, Qt::DockWidgetArea area);
  [[nodiscard]] QAction* command(const char* name) const { return findChild<QAction*>(name); }

  void openPaths(const QStringList& paths);
  void createProject();
  void editProject();
  void exportReport(ReportFormat format);
  void find();
  void showTrace();
  void warn(const QString& text);
  void showPage();
  void updateCommands();
  void arrangeDocks();
  [[nodiscard]] QString folder() const;

  Session session_;
  Inspector inspector_{session_};
  QStackedWidget* pages_ = new QStackedWidget;
  QTabWidget* tabs_ = new QTabWidget;
  QComboBox* rows_ = new QComboBox;
  QToolBar* tools_ = nullptr;
  QDockWidget* filter_ = nullptr;
  QDockWidget* details_ = nullptr;
  QDockWidget* trace_ = nullptr;
  QDockWidget* problems_ = nullptr;
  QByteArray layout_;  // of the docks, while the start page hides them
  bool hadErrors_ = false;
};

}  // namespace cohort
