// What the views have in common.
#pragma once
#include "app/gui/look.hpp"
#include "app/gui/session.hpp"

namespace cohort {

/// A view of the session that catches up only while it can be seen, once for any number of changes.
class Panel : public QWidget {
 public:
  Panel(Session& session, const char* name);
  void invalidate();

 protected:
  virtual void refresh() = 0;
  /// Until the next refresh, positions in what the panel shows may mean something else in the session.
  [[nodiscard]] bool isCurrent(const std::shared_ptr<const Results>& shown) const {
    return shown && shown == session.results();
  }
  bool event(QEvent* event) override;

  Session& session;
  QVBoxLayout* column;

 private:
  void catchUp();
  bool outdated_ = true;
};

/// A scrolling area that a figure is drawn on. Points are relative to what shows.
class FigureView : public QAbstractScrollArea {
 public:
  using Box = cohort::Box;  // not QFrame's

  explicit FigureView(const char* name);

  std::function<void(Canvas&, Box view)> draw;
  std::function<std::string(Point)> tooltip;
  std::function<void(Point)> clicked;
  std::function<void(Point)> dragged;
  std::function<void(Point)> doubleClicked;
  std::function<void(Point, QMenu&)> fillMenu;
  std::function<bool(int key)> keyPressed;
  std::function<void(double factor)> zoomed;
  std::function<void()> resized;

  /// Shown instead of the figure, unless it is empty.
  void setMessage(const std::string& message);
  void setExtent(Point size);
  [[nodiscard]] Box view() const;
  [[nodiscard]] std::string tooltipAt(Point point) const { return message_.isEmpty() && tooltip ? tooltip(point) : ""; }
  /// Scrolls a box into the part that headings of this size leave free.
  void reveal(Box box, Point headings);

 protected:
  bool viewportEvent(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  QString message_;
  Point extent_;
};

/// A small figure of fixed height.
class Strip : public QWidget {
 public:
  Strip(int height, std::function<void(Canvas&, Box)> draw);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  std::function<void(Canvas&, Box)> draw_;
};

template <typename Widget, typename... Arguments>
Widget* named(const char* name, Arguments&&... arguments) {
  auto* widget = new Widget(std::forward<Arguments>(arguments)...);
  widget->setObjectName(name);
  return widget;
}

/// It never takes its text for markup.
QLabel* plainLabel(const QString& text = {}, bool muted = false);
/// Chooses what variants pass or fail by. All such boxes agree.
QComboBox* judgeBox(const char* name, Session& session);
/// A line of controls. A null widget is a gap that stretches.
QHBoxLayout* toolRow(std::initializer_list<QWidget*> widgets);
/// Flat, with the last column taking the rest. Titles that start with '#' are of numbers.
QTreeWidget* tableOf(const char* name, const QStringList& titles);
/// The last text is in the font of code if `endsInCode`.
QTreeWidgetItem* addRow(QTreeWidget* table, const std::vector<std::string>& texts, bool endsInCode = true);
/// Also wraps the rules in the last one.
void fitColumns(QTreeWidget* table);
/// Leaves the box alone if it has these items, and keeps its choice if that is among them. Signals nothing.
void setItems(QComboBox* box, const QStringList& items, int otherwise = 0);

}  // namespace cohort
