// The trade-off plot with its requirements, and the heat map.
#include <fmt/core.h>

#include "app/gui/panels.hpp"
#include "app/report/plots.hpp"
#include "app/report/wording.hpp"

namespace cohort {
namespace {

constexpr size_t maxRuleTerms = 12;

std::optional<uint32_t> selectedVariant(const Session& session) {
  const std::optional<Cell> cell = session.selection();
  return cell ? std::optional(cell->variant) : std::nullopt;
}

/// The rows of the matrix, ticked if they are required.
class RequirementList final : public QAbstractListModel {
 public:
  explicit RequirementList(Session& session) : session_(session) {}

  void show() {
    const int rows = session_.results() ? static_cast<int>(session_.matrix().rows.size()) : 0;
    if (rows == rows_) return rows ? Q_EMIT dataChanged(index(0), index(rows - 1)) : void();
    beginResetModel();
    rows_ = rows;
    endResetModel();
  }
  [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return rows_; }
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& /*index*/) const override {
    return Qt::ItemIsEnabled | Qt::ItemIsUserCheckable;
  }
  [[nodiscard]] QVariant data(const QModelIndex& at, int role) const override {
    if (!exists(at)) return {};
    const std::string& name = session_.matrix().rows[at.row()].name;
    const bool required =
        std::binary_search(session_.required().begin(), session_.required().end(), static_cast<uint32_t>(at.row()));
    if (role == Qt::CheckStateRole) return required ? Qt::Checked : Qt::Unchecked;
    return role == Qt::DisplayRole ? qs(name) : role == Qt::ToolTipRole ? asTooltip(name) : QVariant();
  }
  bool setData(const QModelIndex& at, const QVariant& value, int /*role*/) override {
    if (exists(at)) session_.setRequired({static_cast<uint32_t>(at.row())}, value.toInt() == Qt::Checked);
    return true;
  }

 private:
  [[nodiscard]] bool exists(const QModelIndex& at) const {
    return session_.results() && at.row() < std::ssize(session_.matrix().rows);
  }

  Session& session_;
  int rows_ = 0;
};

class TradeOffPanel final : public Panel {
 public:
  explicit TradeOffPanel(Session& session) : Panel(session, "tradeOffPanel"), requirements_(session) {
    answer_->setObjectName("answer");
    answer_->setWordWrap(true);
    answer_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    cost_->setToolTip("The size of the logic that was checked, or an expression under \"costs\" in the project file");
    column->addLayout(toolRow({answer_, plainLabel("Cost", true), cost_}));
    auto* plots = new QSplitter(Qt::Vertical);
    plots->addWidget(view_);
    plots->addWidget(front_);
    plots->setStretchFactor(0, 1);
    plots->setSizes({400, 150});
    auto* halves = new QSplitter;
    halves->addWidget(makeRequirements());
    halves->addWidget(plots);
    halves->setStretchFactor(1, 1);
    halves->setSizes({260, 560});
    column->addWidget(halves, 1);
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(cost_, &QComboBox::currentIndexChanged, this, &Panel::invalidate);
    connect(&session, &Session::selectionChanged, this, [this] { view_->viewport()->update(); });
    connect(front_, &QTreeWidget::itemClicked, this,
            [this](QTreeWidgetItem* item) { choose(&plot_->points()[item->data(0, Qt::UserRole).toUInt()]); });
    view_->draw = [this](Canvas& canvas, Box view) {
      plot_->draw(canvas, view, isCurrent(shown_) ? selectedVariant(this->session) : std::nullopt);
    };
    view_->clicked = [this](Point point) { choose(plot_->hit(point, view_->view())); };
    view_->tooltip = [this](Point point) { return describe(plot_->hit(point, view_->view())); };
    view_->setMessage(" ");
  }

 private:
  QWidget* makeRequirements() {
    auto* list = named<QListView>("requirements");
    list->setModel(&requirements_);
    list->setFrameShape(QFrame::NoFrame);
    list->setUniformItemSizes(true);
    list->setSpacing(2);
    list->setTextElideMode(Qt::ElideMiddle);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QHBoxLayout* buttons = toolRow({plainLabel("Require", true), nullptr});
    for (const bool all : {true, false}) {
      auto* button = named<QToolButton>(all ? "requireAll" : "requireNone");
      button->setText(all ? "All" : "None");
      button->setAutoRaise(true);
      buttons->addWidget(button);
      connect(button, &QToolButton::clicked, this, [this, all] {
        if (session.results()) session.setRequired(firstIndices(session.matrix().rows.size()), all);
      });
    }
    auto* side = new QWidget;
    auto* layout = new QVBoxLayout(side);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(list);
    layout->addLayout(buttons);
    return side;
  }

  void showNothing(const std::string& reason) {
    front_->clear();
    answer_->clear();
    view_->setMessage(reason);
  }

  void refresh() override {
    requirements_.show();
    worker_.abandon();
    if (const std::string reason = whyEmpty(session); !reason.empty()) return showNothing(reason);
    QStringList names;
    for (const std::string& name : costNames(session.results()->project())) names.append(qs(name));
    setItems(cost_, names, static_cast<int>(defaultCost(session.results()->project())));
    const auto job = [this, results = session.results(), required = session.required(),
                      variants = session.filtered().variants, measure = cost_->currentIndex()](const StopFlag& stop) {
      const Matrix& matrix = results->matrix();
      const auto plot =
          std::make_shared<const TradeOffPlot>(tradeOffs(matrix, countMet(matrix, required), variants, measure),
                                               costNames(matrix.project)[measure], required.size());
      RuleFinder finder(matrix, variants, maxRuleTerms);
      std::map<size_t, std::string> front;
      for (size_t i = 0; i < plot->points().size() && !stop; ++i)
        if (plot->points()[i].onFront) front[i] = linesOf(finder.ruleFor(plot->points()[i].variants));
      return [this, results, plot, front, answer = verdictOnChoice(matrix, required, variants)] {
        show(results, plot, front, answer);
      };
    };
    worker_.start(job, [this](const std::string& error) { showNothing(error); });
  }

  void show(const std::shared_ptr<const Results>& results, const std::shared_ptr<const TradeOffPlot>& plot,
            const std::map<size_t, std::string>& front, const std::string& answer) {
    showNothing(plot->points().empty() ? "These results have no sizes. Run again to record them." : "");
    shown_ = results;
    plot_ = plot;
    answer_->setText(qs(answer));
    for (auto entry = front.rbegin(); entry != front.rend(); ++entry) {
      const TradeOff& point = plot->points()[entry->first];
      addRow(front_,
             {withCommas(point.met), std::to_string(point.cost), withCommas(point.variants.size()), entry->second})
          ->setData(0, Qt::UserRole, static_cast<uint>(entry->first));
    }
    fitColumns(front_);
  }

  void choose(const TradeOff* point) {
    if (point && isCurrent(shown_)) session.selectAmong(point->variants);
  }

  [[nodiscard]] std::string describe(const TradeOff* point) const {
    if (!point) return {};
    return fmt::format("{} {}, {} met\n{}{}", cost_->currentText().toStdString(), point->cost,
                       counted(point->met, "requirement"),
                       point->variants.size() > 1 ? counted(point->variants.size(), "variant") + ", such as\n" : "",
                       replaceAll(shown_->matrix().label(point->variants[0]), ", ", "\n"));
  }

  RequirementList requirements_;
  std::shared_ptr<const Results> shown_;
  std::shared_ptr<const TradeOffPlot> plot_;
  QLabel* answer_ = plainLabel();
  QComboBox* cost_ = named<QComboBox>("cost");
  FigureView* view_ = new FigureView("tradeOffs");
  QTreeWidget* front_ = tableOf("front", {"#Met", "#Cost", "#Variants", "On the front"});
  Worker worker_;
};

class HeatMapPanel final : public Panel {
 public:
  explicit HeatMapPanel(Session& session) : Panel(session, "heatMapPanel") {
    QLabel* hint =
        plainLabel("Click a square to select one of its variants; double-click to filter by its values.", true);
    hint->setWordWrap(true);
    column->addLayout(
        toolRow({plainLabel("Percentage of variants that fail"), judgeBox("heatJudge", session), nullptr}));
    column->addWidget(view_, 1);
    column->addLayout(toolRow({hint}));
    connect(&session, &Session::viewChanged, this, &Panel::invalidate);
    connect(&session, &Session::selectionChanged, this, &Panel::invalidate);
    view_->draw = [this](Canvas& canvas, Box view) { map_->draw(canvas, view, selected_); };
    view_->tooltip = [this](Point point) { return describe(map_->hit(point, view_->view())); };
    view_->clicked = [this](Point point) { choose(map_->hit(point, view_->view()), false); };
    view_->doubleClicked = [this](Point point) { choose(map_->hit(point, view_->view()), true); };
    view_->setMessage(" ");
  }

 private:
  void refresh() override {
    map_.reset();
    shown_ = session.results();
    if (const std::string reason = whyEmpty(session); !reason.empty()) return view_->setMessage(reason);
    selected_ = selectedVariant(session);
    map_ = std::make_unique<HeatMap>(session.matrix(), session.filtered().variants, session.standings());
    view_->setMessage(map_->cells().empty() ? "No parameter has from 2 to 40 values." : "");
  }

  void choose(const HeatMap::Cell* cell, bool narrow) {
    if (!cell || !isCurrent(shown_)) return;
    ValueFilter filter = session.filter();
    for (const HeatMap::Setting setting : {cell->down, cell->across}) filter[setting.parameter] = {setting.value};
    if (narrow) return session.setFilter(filter);
    const Indices variants = applyFilter(session.matrix(), filter, session.standings()).variants;
    Indices failing = variants;
    std::erase_if(failing, [&](uint32_t variant) { return session.standings()[variant] != Standing::Fails; });
    if (cell->share.variants) session.selectAmong(failing.empty() ? variants : failing);
  }

  [[nodiscard]] std::string describe(const HeatMap::Cell* cell) const {
    if (!cell) return {};
    const auto text = [&](HeatMap::Setting setting) {
      const Parameter& parameter = shown_->project().parameters[setting.parameter];
      return parameter.name + " = " + parameter.values[setting.value].shown() + "\n";
    };
    const Share& share = cell->share;
    return text(cell->down) + (cell->across.parameter == cell->down.parameter ? "" : text(cell->across)) +
           fmt::format("{} of {} fail{}", withCommas(share.variants - share.passing - share.open),
                       counted(share.variants, "variant"),
                       share.open ? ", " + withCommas(share.open) + " undecided" : "");
  }

  std::shared_ptr<const Results> shown_;
  std::unique_ptr<HeatMap> map_;
  std::optional<uint32_t> selected_;
  FigureView* view_ = new FigureView("heatMap");
};

}  // namespace

Panel* makeTradeOffPanel(Session& session) { return new TradeOffPanel(session); }
Panel* makeHeatMapPanel(Session& session) { return new HeatMapPanel(session); }

}  // namespace cohort
