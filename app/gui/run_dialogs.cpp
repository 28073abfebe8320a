#include "app/gui/dialogs.hpp"
#include "app/gui/panel.hpp"
#include "app/runner/test_generation.hpp"

namespace cohort {
namespace {

/// Returns the button that accepts.
QPushButton* showForm(QWidget* parent, const QString& title, const std::vector<std::pair<QString, QWidget*>>& fields,
                      const std::function<void()>& accepted) {
  auto* dialog = new QDialog(parent);
  dialog->setWindowTitle(title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
  auto* form = new QFormLayout(dialog);
  for (const auto& [label, field] : fields) form->addRow(label, field);
  form->addRow(buttons);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [dialog, accepted] {
    accepted();
    dialog->accept();
  });
  dialog->open();
  return buttons->button(QDialogButtonBox::Ok);
}

QDoubleSpinBox* secondsField(double value) {
  auto* field = new QDoubleSpinBox;
  field->setDecimals(1);
  field->setRange(0.1, 1e7);
  field->setSuffix(" s");
  field->setValue(value);
  return field;
}

}  // namespace

void loadRunSettings(RunOptions& options) {
  const QSettings settings;
  options.jobs = std::clamp(settings.value("run/threads", options.jobs).toUInt(), 1U, 1024U);
  options.solving.secondsPerTarget =
      std::max(0.01, settings.value("run/seconds", options.solving.secondsPerTarget).toDouble());
  options.solving.engine = static_cast<EngineChoice>(settings.value("run/engine").toUInt() % engineNames.size());
}

void showRunSettings(QWidget* parent, RunOptions& options) {
  QDoubleSpinBox* seconds = secondsField(options.solving.secondsPerTarget);
  auto* threads = new QSpinBox;
  threads->setRange(1, 1024);
  threads->setValue(static_cast<int>(options.jobs));
  auto* engine = new QComboBox;
  for (const std::string_view name : engineNames) engine->addItem(qs(name));
  engine->setCurrentIndex(static_cast<int>(options.solving.engine));
  showForm(parent, "Run Settings", {{"Time per property", seconds}, {"Threads", threads}, {"Engine", engine}},
           [=, &options] {
             QSettings settings;
             settings.setValue("run/seconds", seconds->value());
             settings.setValue("run/threads", threads->value());
             settings.setValue("run/engine", engine->currentIndex());
             loadRunSettings(options);
           });
}

void showTestGeneration(QWidget* parent, Session& session) {
  const Results& results = *session.results();
  auto* goals = named<QComboBox>("goals");
  goals->setEditable(true);
  goals->setMinimumWidth(380);
  goals->setToolTip("A short name, or a query as for cohort tests --goals");
  const std::string last = results.kind == RunKind::Tests ? results.run.fact("goals") : "";
  if (results.project().language() == Language::C) {
    for (const GoalPreset& preset : goalPresets) goals->addItem(qs(preset.name));
  } else {
    goals->addItems({"covers + toggles", "covers", "toggles", "pairs"});
  }
  const auto* preset = std::find_if(goalPresets.begin(), goalPresets.end(),
                                    [&](const GoalPreset& known) { return known.query == last; });
  if (!last.empty()) goals->setCurrentText(qs(preset == goalPresets.end() ? last : preset->name));
  QDoubleSpinBox* seconds = secondsField(600);
  QPushButton* start =
      showForm(parent, "Generate Tests", {{"Goals", goals}, {"Time per variant", seconds}},
               [=, &session] { session.generate(goals->currentText().trimmed().toStdString(), seconds->value()); });
  start->setText("Generate");
  start->setObjectName("startGeneration");
}

}  // namespace cohort
