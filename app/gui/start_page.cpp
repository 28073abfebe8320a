#include "app/gui/dialogs.hpp"
#include "app/gui/panel.hpp"
#include "core/base/process.hpp"

namespace cohort {
namespace {

constexpr qsizetype maxRecent = 8;
constexpr int pathRole = Qt::UserRole;
constexpr int noteRole = Qt::UserRole + 1;

QDir examplesFolder() {
  const QDir installed(qs(executableFolder()) + "/../share/cohort/examples");
  return installed.exists() ? QDir(installed.canonicalPath()) : QDir(EXAMPLES_IN_SOURCE);
}

/// A store goes beside its project, so an installed example is first copied to where the user may write.
QString writableExample(const QString& path) {
  const QDir original = QFileInfo(path).dir();
  if (QFileInfo(original.path()).isWritable()) return path;
  const QDir copy(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/examples/" +
                  original.dirName());
  copy.mkpath(".");
  for (const QString& name : original.entryList(QDir::Files))
    if (QFile::copy(original.filePath(name), copy.filePath(name)))
      QFile::setPermissions(copy.filePath(name), QFile::permissions(copy.filePath(name)) | QFile::WriteOwner);
  return copy.filePath("cohort.json");
}

class CardDelegate final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
    return {200, 50};
  }
  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    painter->save();
    PainterCanvas canvas(*painter);
    const QRectF rect = option.rect;
    const Box box{rect.x(), rect.y() + 2, rect.width(), rect.height() - 4};
    const bool lit = option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus);
    canvas.fill(box, lit ? Ink::Accent : Ink::Panel, lit ? 0.14 : 1, 6);
    canvas.text({box.x + 12, box.y + 5, box.width - 24, 20}, index.data().toString().toStdString(),
                {Ink::Text, Align::Left, 13, true});
    canvas.text({box.x + 12, box.y + 24, box.width - 24, 17}, index.data(noteRole).toString().toStdString(),
                {Ink::Muted, Align::Left, 11});
    painter->restore();
  }
};

class StartPage final : public QFrame {
 public:
  StartPage(QAction* create, QAction* browse, const PathHandler& open) {
    setObjectName("start");
    auto* title = new Strip(72, [](Canvas& canvas, cohort::Box area) {
      for (int row = 0; row < 3; ++row)
        for (int place = 0; place < 3; ++place)
          canvas.mark({22.0 * place, 3 + 22.0 * row, 22, 22}, row == 1 && place == 2 ? Mark::Fails
                                                              : row == 2 && place    ? Mark::Covered
                                                                                     : Mark::Holds);
      canvas.text({84, 2, area.width, 40}, "Cohort", {Ink::Text, Align::Left, 32, true});
      canvas.text({85, 44, area.width - 85, 22}, "Check every variant of a design, and see which choices make it fail.",
                  {Ink::Muted, Align::Left, 14});
    });
    auto* buttons = new QHBoxLayout;
    for (QAction* action : {create, browse}) {
      auto* button = new QPushButton(action->icon(), " " + action->text());
      button->setMinimumSize(170, 36);
      connect(button, &QPushButton::clicked, action, &QAction::trigger);
      buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* lists = new QHBoxLayout;
    lists->setSpacing(28);
    for (QListWidget* list : {examples_, recent_}) {
      list->setItemDelegate(new CardDelegate(list));
      list->setFrameShape(QFrame::NoFrame);
      list->setMouseTracking(true);
      list->setSelectionMode(QAbstractItemView::NoSelection);
      list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
      const auto choose = [this, list, open](const QListWidgetItem* item) {
        const QString path = item->data(pathRole).toString();
        if (isVisible() && !path.isEmpty()) open(list == examples_ ? writableExample(path) : path);
      };
      connect(list, &QListWidget::itemClicked, this, choose);
      connect(list, &QListWidget::itemActivated, this, choose);
      auto* side = new QVBoxLayout;
      side->addWidget(plainLabel(list == examples_ ? "Examples" : "Recent projects", true));
      side->addWidget(list);
      lists->addLayout(side);
    }
    auto* page = new QWidget;
    page->setMaximumWidth(820);
    auto* column = new QVBoxLayout(page);
    column->setSpacing(24);
    column->addStretch(1);
    column->addWidget(title);
    column->addLayout(buttons);
    column->addLayout(lists, 8);
    for (int i = 0; i < lists->count(); ++i) lists->itemAt(i)->layout()->setSpacing(6);
    (new QHBoxLayout(this))->addWidget(page);
  }

 protected:
  void showEvent(QShowEvent* /*event*/) override {
    const auto add = [](QListWidget* list, const QString& name, const QString& note, const QString& path) {
      auto* item = new QListWidgetItem(name, list);
      item->setData(noteRole, note);
      item->setData(pathRole, path);
    };
    recent_->clear();
    for (const QString& path : recentProjects()) add(recent_, QFileInfo(path).dir().dirName(), path, path);
    if (!recent_->count()) add(recent_, "None yet", "Try the fifo example, or drop a project on this window.", {});
    if (examples_->count()) return;
    worker_.start(
        [this, add](const StopFlag&) {
          std::multimap<size_t, std::array<QString, 3>> found;
          const QDir folder = examplesFolder();
          for (const QString& name : folder.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            const QString path = folder.filePath(name + "/cohort.json");
            if (!QFileInfo::exists(path)) continue;
            const Project project = loadProject(path.toStdString());
            const size_t variants = enumerateVariants(project).size();
            const std::string note = counted(variants, "variant") +
                                     (project.language() == Language::C ? " of a C program" : "") + ": " +
                                     join(project.parameterNames(), ", ");
            found.insert({name == "fifo" ? 0 : variants, {name, qs(note), path}});
          }
          return [this, add, found] {
            for (const auto& [variants, card] : found) add(examples_, card[0], card[1], card[2]);
          };
        },
        [this, add](const std::string& error) { add(examples_, "The examples cannot be read", qs(error), {}); });
  }

 private:
  QListWidget* examples_ = named<QListWidget>("examples");
  QListWidget* recent_ = named<QListWidget>("recent");
  Worker worker_;
};

}  // namespace

QStringList recentProjects() {
  QStringList paths = QSettings().value("recent").toStringList();
  paths.removeIf([](const QString& path) { return !QFileInfo::exists(path); });
  return paths;
}

void noteRecentProject(const QString& path) {
  QStringList paths = recentProjects();
  paths.prepend(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
  paths.removeDuplicates();
  QSettings().setValue("recent", paths.mid(0, maxRecent));
}

QWidget* makeStartPage(QAction* create, QAction* browse, const PathHandler& open) {
  return new StartPage(create, browse, open);
}

}  // namespace cohort
