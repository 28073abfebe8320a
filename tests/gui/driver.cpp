#include "driver.hpp"

#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>
#include <QtWidgets/qtestsupport_widgets.h>

namespace cohort {

PrivateApplication::PrivateApplication() {
  if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) qputenv("QT_QPA_PLATFORM", "offscreen");
  for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
    qputenv(variable, settings_.path().c_str());
  // The offscreen platform remarks on each window feature that it lacks.
  qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& text) {
    if (!text.startsWith("This plugin does not support")) std::fprintf(stderr, "%s\n", qPrintable(text));
  });
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  application_ = std::make_unique<QApplication>(count_, arguments_.data());
  QApplication::setOrganizationName("cohort");
  QApplication::setApplicationName("cohort");
}

Driver::Driver(QSize size) {
  if (size.isValid()) window.resize(size);
  window.show();
  window.activateWindow();
  settle();
}

std::string Driver::textOf(const char* name) const {
  QWidget* widget = get(name);
  if (const auto* label = qobject_cast<QLabel*>(widget)) return label->isVisible() ? label->text().toStdString() : "";
  if (const auto* browser = qobject_cast<QTextEdit*>(widget)) return browser->toPlainText().toStdString();
  const auto* table = get<QTreeWidget>(name);
  std::string text;
  for (int row = 0; row < table->topLevelItemCount(); ++row)
    for (int column = 0; column < table->columnCount(); ++column)
      text += table->topLevelItem(row)->text(column).toStdString() + (column + 1 < table->columnCount() ? " | " : "\n");
  return text;
}

void Driver::waitFor(const std::function<bool()>& condition) {
  const double deadline = secondsNow() + 300;
  QTimer tick;
  tick.start(1);
  while (!condition()) {
    if (secondsNow() > deadline) throw std::runtime_error("the window did not get there in five minutes");
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

void Driver::settle() {
  // One delivery may queue a refresh that starts more work, and that a repaint.
  for (int quiet = 0; quiet < 3; ++quiet) {
    QApplication::processEvents();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    if (!Worker::active()) continue;
    waitFor([] { return !Worker::active(); });
    quiet = -1;
  }
}

void Driver::open(const std::string& path) {
  window.open({.inputs = {path}});
  settle();
}

void Driver::command(const char* name) const {
  auto* action = get<QAction>(name);
  if (!action->isEnabled()) throw std::runtime_error(std::string(name) + " is disabled");
  action->trigger();
  settle();
}

void Driver::answering(const std::string& path, const std::function<void()>& step) const {
  QTimer timer;
  QObject::connect(&timer, &QTimer::timeout, &window, [&] {
    auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    if (!dialog) return;
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(qs(path));
    static_cast<QDialog*>(dialog)->accept();
  });
  timer.start(5);
  step();
}

void Driver::press(int key, Qt::KeyboardModifiers modifiers) {
  window.activateWindow();
  if (!QTest::qWaitForWindowActive(&window)) throw std::runtime_error("the window has no focus");
  QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, static_cast<Qt::Key>(key), modifiers);
  settle();
}

void Driver::click(const char* name) const {
  QWidget* button = get(name);
  if (!button->isVisible() || !button->isEnabled()) throw std::runtime_error(std::string(name) + " cannot be clicked");
  QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
  settle();
}

void Driver::type(QWidget* field, const QString& text) {
  QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
  QTest::keyClick(field, Qt::Key_Delete);
  QTest::keyClicks(field, text);
  settle();
}

void Driver::choose(const char* box, const QString& item) const {
  auto* choices = get<QComboBox>(box);
  const int index = choices->findText(item);
  if (index < 0) throw std::runtime_error("there is no choice " + item.toStdString());
  for (int left = choices->count(); left > 0 && choices->currentIndex() != index; --left)
    QTest::keyClick(choices, choices->currentIndex() < index ? Qt::Key_Down : Qt::Key_Up);
  settle();
}

void Driver::showTab(const QString& title) const {
  QTabBar* bar = get<QTabWidget>("views")->tabBar();
  for (int i = 0; i < bar->count(); ++i)
    if (bar->tabText(i) == title) QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(i).center());
  settle();
}

void Driver::clickRow(const char* view, int row, Qt::KeyboardModifiers modifiers) const {
  auto* items = get<QAbstractItemView>(view);
  const QRect place = items->visualRect(items->model()->index(row, 0));
  if (!items->isVisible() || place.isEmpty()) throw std::runtime_error(std::string(view) + " has no such row");
  QTest::mouseClick(items->viewport(), Qt::LeftButton, modifiers, {place.x() + 9, place.center().y()});
  settle();
}

QPoint Driver::find(const char* figure, const std::vector<std::string>& parts) const {
  const auto* view = static_cast<FigureView*>(get(figure));
  for (int y = 5; view->isVisible() && y < view->viewport()->height(); y += 8) {
    for (int x = 12; x < view->viewport()->width(); x += 12) {
      const std::string text = view->tooltipAt({static_cast<double>(x), static_cast<double>(y)});
      if (std::all_of(parts.begin(), parts.end(),
                      [&](const std::string& part) { return text.find(part) != std::string::npos; }))
        return {x, y};
    }
  }
  throw std::runtime_error(std::string(figure) + " shows nothing with " + join(parts, " and "));
}

void Driver::clickOn(const char* figure, const std::vector<std::string>& parts, bool twice) const {
  clickAt(figure, find(figure, parts), twice);
}

void Driver::clickAt(const char* figure, QPoint point, bool twice) const {
  auto* view = get<QAbstractScrollArea>(figure);
  view->setFocus();
  twice ? QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, point)
        : QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, point);
  settle();
}

void Driver::follow(const QString& text) const {
  auto* details = get<QTextBrowser>("details");
  QTextCursor cursor = details->document()->find(text);
  while (!cursor.isNull() && !cursor.charFormat().isAnchor()) cursor = details->document()->find(text, cursor);
  if (cursor.isNull()) throw std::runtime_error("there is no link " + text.toStdString());
  cursor.setPosition(cursor.selectionStart() + 1);
  QTest::mouseClick(details->viewport(), Qt::LeftButton, {}, details->cursorRect(cursor).center());
  settle();
}

}  // namespace cohort
