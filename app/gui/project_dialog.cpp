#include "app/gui/dialogs.hpp"
#include "app/gui/panel.hpp"
#include "app/report/json.hpp"
#include "app/report/project_form.hpp"
#include "core/base/files.hpp"

namespace cohort {
namespace {

enum Column : uint8_t { Name, Kind, Values };

std::string trimmed(const QString& text) { return text.trimmed().toStdString(); }

std::vector<std::string> linesIn(const QPlainTextEdit* edit) {
  std::vector<std::string> lines;
  for (const QString& line : edit->toPlainText().split('\n'))
    if (!line.trimmed().isEmpty()) lines.push_back(trimmed(line));
  return lines;
}

QPlainTextEdit* linesEditor(const char* name, const char* hint, int lines) {
  auto* edit = named<QPlainTextEdit>(name);
  edit->setFont(codeFont());
  edit->setPlaceholderText(hint);
  edit->setTabChangesFocus(true);
  edit->setFixedHeight(lines * edit->fontMetrics().lineSpacing() + 12);
  return edit;
}

/// Writes in place of the file, with its byte-order mark and its line ends.
void saveLike(const std::string& path, std::string text) {
  const std::string old = isFile(path) ? readFile(path) : "";
  if (old.find("\r\n") != std::string::npos) text = replaceAll(text, "\n", "\r\n");
  if (old.starts_with("\xEF\xBB\xBF")) text.insert(0, "\xEF\xBB\xBF");
  QSaveFile file(qs(path));
  if (!file.open(QIODevice::WriteOnly) || file.write(text.data(), std::ssize(text)) < 0 || !file.commit())
    throw InputError({path}, "cannot write: " + file.errorString().toStdString());
}

class ProjectDialog final : public QDialog {
 public:
  /// `starter` is the text to begin with if the file is new.
  ProjectDialog(QWidget* parent, std::string path, std::string starter, PathHandler saved)
      : QDialog(parent),
        path_(std::move(path)),
        starter_(std::move(starter)),
        saved_(std::move(saved)),
        before_(formOfFile(path_, currentText())) {
    setObjectName("projectDialog");
    setWindowTitle(isNew() ? "New Project" : "Edit Project");
    setAttribute(Qt::WA_DeleteOnClose);
    build();
    sources_->setPlainText(qs(join(before_.sources, "\n")));
    top_->setText(qs(before_.top));
    reset_->setText(qs(before_.reset));
    for (const ProjectForm::Row& row : before_.parameters) append(row);
    // A line is one constraint.
    for (std::string& constraint : before_.constraints) constraint = trim(replaceAll(constraint, "\n", " "));
    constraints_->setPlainText(qs(join(before_.constraints, "\n")));
    for (QLineEdit* edit : {top_, reset_}) connect(edit, &QLineEdit::textChanged, this, [this] { recount(); });
    for (QPlainTextEdit* edit : {sources_, constraints_})
      connect(edit, &QPlainTextEdit::textChanged, this, [this] { recount(); });
    isNew() ? readDesign() : recount();
    resize(680, 640);
  }

 private:
  [[nodiscard]] bool isNew() const { return !starter_.empty(); }
  [[nodiscard]] std::string currentText() const { return isNew() ? starter_ : readText(path_); }

  void build() {
    auto* form = new QFormLayout;
    form->addRow("Sources", sources_);
    form->addRow("Top module", top_);
    form->addRow("Reset", reset_);
    top_->setPlaceholderText("the only one that no other instantiates");
    reset_->setPlaceholderText("optional: an input held in the first step, such as rst or !rst_n");
    table_->setHorizontalHeaderLabels({"Parameter", "Set as", "Values: 2, 4, 8 or 1..8 or \"fast\""});
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->verticalHeader()->hide();
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->setColumnWidth(Name, 190);
    table_->setColumnWidth(Kind, 130);
    auto* actions = new QHBoxLayout;
    const auto button = [&](const char* name, const char* text, const std::function<void()>& action) {
      auto* added = named<QPushButton>(name, text);
      added->setAutoDefault(false);
      actions->addWidget(added);
      connect(added, &QPushButton::clicked, this, action);
    };
    button("addParameter", "Add", [this] { append({})->setFocus(); });
    button("readDesign", "Add the Design's Parameters", [this] { readDesign(); });
    actions->addStretch();
    actions->addWidget(plainLabel("A parameter without values keeps its default.", true));
    count_->setObjectName("variantCount");
    count_->setWordWrap(true);
    buttons_->button(QDialogButtonBox::Save)->setObjectName("saveProject");
    connect(buttons_, &QDialogButtonBox::accepted, this, [this] { save(); });
    connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
    QLabel* file =
        plainLabel(QFileInfo(qs(path_)).absoluteDir().dirName() + "/" + QFileInfo(qs(path_)).fileName(), true);
    file->setToolTip(asTooltip(path_));
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(file);
    layout->addLayout(form);
    layout->addWidget(table_, 1);
    layout->addLayout(actions);
    layout->addWidget(plainLabel("Constraints"));
    layout->addWidget(constraints_);
    auto* last = new QHBoxLayout;
    last->addWidget(count_, 1);
    last->addWidget(buttons_);
    layout->addLayout(last);
  }

  /// Returns the editor of the name.
  QWidget* append(const ProjectForm::Row& row) {
    const int at = table_->rowCount();
    table_->insertRow(at);
    auto* kind = new QComboBox;
    kind->setFrame(false);
    kind->addItems({"parameter", "macro", "held input"});
    kind->setCurrentIndex(static_cast<int>(row.kind));
    connect(kind, &QComboBox::currentIndexChanged, this, [this] { recount(); });
    table_->setCellWidget(at, Kind, kind);
    for (const Column column : {Name, Values}) {
      auto* edit = new QLineEdit;
      edit->setMaxLength(INT32_MAX);
      edit->setText(qs(column == Name ? row.name : row.values));
      edit->setCursorPosition(0);
      edit->setFont(codeFont());
      edit->setFrame(false);
      edit->setTextMargins(7, 0, 0, 0);
      connect(edit, &QLineEdit::textChanged, this, [this] { recount(); });
      table_->setCellWidget(at, column, edit);
    }
    table_->scrollToBottom();
    return table_->cellWidget(at, Name);
  }

  [[nodiscard]] std::string textAt(int row, Column column) const {
    return trimmed(static_cast<QLineEdit*>(table_->cellWidget(row, column))->text());
  }

  [[nodiscard]] ProjectForm form() const {
    ProjectForm form{linesIn(sources_), trimmed(top_->text()), trimmed(reset_->text()), {}, linesIn(constraints_)};
    for (int row = 0; row < table_->rowCount(); ++row)
      if (!textAt(row, Values).empty())
        form.parameters.push_back(
            {textAt(row, Name),
             static_cast<ParameterKind>(static_cast<QComboBox*>(table_->cellWidget(row, Kind))->currentIndex()),
             textAt(row, Values)});
    return form;
  }

  void report(const std::string& text, bool isError) {
    // Lines of the file mean nothing until it is saved.
    count_->setText(qs(text.starts_with(path_) ? text.substr(text.find(": ", path_.size()) + 2) : text));
    count_->setStyleSheet(isError ? "color: " + colour(Ink::Bad).name() : "font-weight: 600");
  }

  /// The changes go onto the file as it is at that moment, so those made in an editor meanwhile are kept too.
  [[nodiscard]] std::string editedText(const ProjectForm& after) const {
    const std::string text = currentText();
    parseProject(path_, text);
    return withChanges(text, before_, after);
  }

  void recount() {
    const auto job = [this, after = form()](const StopFlag&) {
      const Project project = parseProject(path_, editedText(after));
      const size_t variants = enumerateVariants(project).size();
      double combinations = 1;
      for (const Parameter& parameter : project.parameters)
        combinations *= static_cast<double>(parameter.values.size());
      const bool fewer = static_cast<double>(variants) < combinations && combinations < 1e18;
      const std::string text = counted(variants, "variant") +
                               (fewer ? " of " + counted(static_cast<size_t>(combinations), "combination") : "");
      return [this, text, variants] { report(text, !variants); };
    };
    counter_.start(job, [this](const std::string& error) { report(error, true); });
  }

  void readDesign() {
    ProjectForm model = before_;
    model.sources = linesIn(sources_);
    model.top = trimmed(top_->text());
    reader_.start(
        [this, model](const StopFlag&) {
          return [this, found = formOfDesign(parseProject(path_, editedText(model)))] {
            if (isNew()) top_->setText(qs(found.top));
            std::set<std::string> present;
            for (int row = 0; row < table_->rowCount(); ++row) present.insert(textAt(row, Name));
            for (const ProjectForm::Row& row : found.parameters)
              if (!present.contains(row.name)) append(row);
            recount();
          };
        },
        [this](const std::string& error) { report(error, true); });
  }

  void save() {
    try {
      if (isNew() && QFileInfo::exists(qs(path_))) throw InputError(path_ + " exists already");
      const std::string text = editedText(form());
      parseProject(path_, text);
      saveLike(path_, text);
    } catch (const std::exception& error) {
      counter_.abandon();
      return report(error.what(), true);
    }
    accept();
    saved_(qs(path_));
  }

  const std::string path_;
  const std::string starter_;
  PathHandler saved_;
  ProjectForm before_;
  QPlainTextEdit* sources_ = linesEditor("sources", "One file to a line, relative to the project file", 4);
  QLineEdit* top_ = named<QLineEdit>("top");
  QLineEdit* reset_ = named<QLineEdit>("reset");
  QTableWidget* table_ = named<QTableWidget>("parameters", 0, 3);
  QPlainTextEdit* constraints_ = linesEditor("constraints", "One to a line, such as DEPTH > 2 || MODE == \"small\"", 5);
  QLabel* count_ = plainLabel();
  QDialogButtonBox* buttons_ = new QDialogButtonBox(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
  Worker counter_;
  Worker reader_;
};

}  // namespace

void showProjectEditor(QWidget* parent, const std::string& path, const PathHandler& saved) {
  (new ProjectDialog(parent, path, {}, saved))->open();
}

void showNewProject(QWidget* parent, const Project& design, const PathHandler& saved) {
  Project project = design;
  const QDir folder = QFileInfo(qs(project.sources.at(0))).absoluteDir();
  for (auto* paths : {&project.sources, &project.includeFolders})
    for (std::string& path : *paths)
      path = folder.relativeFilePath(QFileInfo(qs(path)).absoluteFilePath()).toStdString();
  QString path = folder.filePath("cohort.json");
  for (int i = 2; QFileInfo::exists(path); ++i) path = folder.filePath(QString("cohort-%1.json").arg(i));
  std::string text =
      "{\n  \"name\": " + jsonString(project.name) + ",\n  \"model\": {\"sources\": " + jsonList(project.sources);
  if (!project.includeFolders.empty()) text += ", \"include_dirs\": " + jsonList(project.includeFolders);
  std::vector<std::string> defines;
  for (const auto& [name, value] : project.defines) defines.push_back(jsonString(name) + ": " + jsonString(value));
  if (!defines.empty()) text += ", \"defines\": {" + join(defines, ", ") + "}";
  text += "},\n  \"parameters\": {\n  }\n}\n";
  (new ProjectDialog(parent, path.toStdString(), withChanges(text, {}, formOf(project)), saved))->open();
}

}  // namespace cohort
