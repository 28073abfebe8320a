#pragma once
#include "app/gui/main_window.hpp"
#include "app/gui/panel.hpp"
#include "core/base/files.hpp"

namespace cohort {

/// A Qt application whose settings are its own. Without $QT_QPA_PLATFORM it needs no display.
class PrivateApplication {
 public:
  PrivateApplication();

 private:
  TemporaryFolder settings_;
  int count_ = 1;
  std::array<char*, 2> arguments_{const_cast<char*>("cohort"), nullptr};
  std::unique_ptr<QApplication> application_;
};

/// Works the real window with Qt Test's mouse and keyboard. Each step waits until the window has caught up, and throws
/// if it cannot be taken.
class Driver {
 public:
  explicit Driver(QSize size = {1440, 900});

  MainWindow window;
  Session& session = window.session();

  template <typename Widget = QWidget>
  Widget* get(const char* name) const {
    auto* found = window.findChild<Widget*>(name);
    if (!found) throw std::logic_error(std::string("the window has no ") + name);
    return found;
  }
  [[nodiscard]] std::string textOf(const char* name) const;

  static void waitFor(const std::function<bool()>& condition);
  /// Until no work is under way.
  static void settle();
  void open(const std::string& path);
  /// An action of the menus, by name.
  void command(const char* name) const;
  /// The same, for one that asks for a file.
  void answering(const std::string& path, const std::function<void()>& step) const;
  void press(int key, Qt::KeyboardModifiers modifiers = {});
  void click(const char* name) const;
  static void type(QWidget* field, const QString& text);
  void choose(const char* box, const QString& item) const;
  void showTab(const QString& title) const;
  void clickRow(const char* view, int row, Qt::KeyboardModifiers modifiers = {}) const;
  /// The first place in a figure whose tooltip has all these parts.
  [[nodiscard]] QPoint find(const char* figure, const std::vector<std::string>& parts) const;
  void clickOn(const char* figure, const std::vector<std::string>& parts, bool twice = false) const;
  void clickAt(const char* figure, QPoint point, bool twice = false) const;
  /// The link with this text in the details.
  void follow(const QString& text) const;
};

}  // namespace cohort
