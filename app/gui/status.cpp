#include "app/gui/status.hpp"

#include <fmt/core.h>

#include <numeric>

#include "app/gui/panels.hpp"
#include "app/report/text.hpp"
#include "app/report/wording.hpp"

namespace cohort {
namespace {

using Origins = std::array<size_t, originNames.size()>;

class Banner final : public QFrame {
 public:
  Banner(Session& session, QAction* rerunOnSave) : session_(session) {
    setObjectName("banner");
    text_->setObjectName("bannerText");
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(toolRow({text_, always_, button_}));
    always_->setChecked(rerunOnSave->isChecked());
    connect(always_, &QCheckBox::clicked, rerunOnSave, &QAction::trigger);
    connect(rerunOnSave, &QAction::toggled, always_, &QCheckBox::setChecked);
    connect(button_, &QPushButton::clicked, this, [this] {
      const std::function<void()> action = action_;  // which may replace itself
      action();
    });
    connect(&session, &Session::stateChanged, this, [this] { refresh(); });
    hide();
  }

 private:
  void offer(const std::string& text, const QString& label, std::function<void()> action) {
    text_->setText(qs(text));
    button_->setText(label);
    button_->setVisible(action != nullptr);
    action_ = std::move(action);
    setVisible(!text.empty());
  }

  void refresh() {
    const auto& results = session_.results();
    always_->hide();
    if (const std::string fault = session_.fault(); !fault.empty()) {
      const auto place = placeOf(fault, session_);
      if (!place) return offer(fault, {}, {});
      return offer(fault, "Show", [this, place = *place] { Q_EMIT session_.sourceWanted(place); });
    }
    if (!results || session_.isRunning()) return offer({}, {}, {});
    if (session_.viewpoint().lastRun != INT64_MAX)
      return offer(fmt::format("These are the results as they were after run {}.", results->run.id), "Show the Latest",
                   [this] { session_.setViewpoint({}); });
    always_->setVisible(results->kind == RunKind::Check);
    if (results->kind == RunKind::Tests) return offer(stalenessOf(*results), {}, {});
    offer(stalenessOf(*results), "Run Again", [this] { session_.run(); });
  }

  Session& session_;
  std::function<void()> action_;
  QLabel* text_ = plainLabel();
  QCheckBox* always_ = new QCheckBox("Always, on saving");
  QPushButton* button_ = named<QPushButton>("bannerButton");
};

void drawOrigins(Canvas& canvas, Box area, const Origins& origins) {
  constexpr std::array inks{Ink::Muted, Ink::Accent, Ink::Doubt, Ink::Caution, Ink::Good, Ink::Bad, Ink::Text};
  const auto total = static_cast<double>(std::accumulate(origins.begin(), origins.end(), size_t{0}));
  double right = area.right() - 4;
  for (size_t i = origins.size(); i-- > 0;) {
    if (!origins[i]) continue;
    const double share = static_cast<double>(origins[i]) / total;
    const std::string text =
        (share < 0.005 ? "<1" : fmt::format("{:.0f}", 100 * share)) + "% " + std::string(originNames[i]);
    const double width = widthOf(text, 11) + 2;
    const double bar = std::max(2.0, 60 * share);
    if (right - width - bar - 5 < 0) return;
    canvas.text({right - width, area.y, width, area.height}, text, {Ink::Muted, Align::Left, 11});
    canvas.fill({right - width - bar - 4, area.centre().y - 4, bar, 8}, inks[i], 0.8, 1);
    right -= width + bar + 10;
  }
}

class StatusLine final : public QWidget {
 public:
  explicit StatusLine(Session& session) : session_(session) {
    text_->setObjectName("status");
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    bar_->setTextVisible(false);
    bar_->setFixedWidth(160);
    bar_->hide();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 1, 0, 1);
    row->addWidget(bar_);
    row->addWidget(text_, 4);
    row->addWidget(shares_, 5);
    connect(&session, &Session::stateChanged, this, [this] { refresh(); });
    connect(&session, &Session::notice, this, [this](const QString& text, bool isFailure) {
      if (!isFailure) notice_ = text;
      refresh();
    });
  }

 private:
  void refresh() {
    const auto& results = session_.results();
    const Progress& progress = session_.progress();
    bar_->setVisible(session_.isRunning());
    if (!results || session_.isRunning()) notice_.clear();
    origins_ = session_.isRunning() ? progress.origins : results ? results->matrix().origins : Origins{};
    shares_->setToolTip(qs(trim(originsText(origins_))));
    shares_->update();
    if (!session_.isRunning()) return text_->setText(results ? qs(summaryOf(*results)) + "     " + notice_ : "");
    bar_->setRange(0, progress.finished ? static_cast<int>(progress.total) : 0);
    bar_->setValue(static_cast<int>(progress.finished));
    text_->setText(qs(progressText(progress, session_.secondsRunning())));
  }

  static std::string summaryOf(const Results& results) {
    std::string text = counted(results.checked.size(), "variant");
    if (const size_t rows = results.matrix().rows.size())
      text += ", " + (results.kind == RunKind::Tests ? counted(rows, "goal") : counted(rows, "property", "properties"));
    if (results.run.id && results.run.fact("seconds").empty() && !results.run.fact("planned").empty())
      text += fmt::format("; run {} has done {} of {}", results.run.id, withCommas(results.run.variants),
                          withCommas(leadingNumber(results.run.fact("planned"))));
    return text + ".";
  }

  Session& session_;
  Origins origins_{};
  QString notice_;
  QProgressBar* bar_ = new QProgressBar;
  QLabel* text_ = plainLabel();
  Strip* shares_ = new Strip(22, [this](Canvas& canvas, Box area) { drawOrigins(canvas, area, origins_); });
};

}  // namespace

QWidget* makeBanner(Session& session, QAction* rerunOnSave) { return new Banner(session, rerunOnSave); }

void fillStatusBar(QStatusBar* bar, Session& session) {
  bar->setSizeGripEnabled(false);
  bar->addPermanentWidget(new StatusLine(session), 1);
}

}  // namespace cohort
