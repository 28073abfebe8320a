#include <fmt/core.h>

#include "app/gui/panels.hpp"

namespace cohort {
namespace {

constexpr double lineHeight = 21;
constexpr double headingHeight = 27;

/// Each parameter's values, with what choosing one would leave.
class FilterPanel final : public Panel {
 public:
  explicit FilterPanel(Session& session) : Panel(session, "filterPanel") {
    clear_->setText("Clear");
    clear_->setAutoRaise(true);
    clear_->setToolTip("Show all variants again");
    total_->setObjectName("filterTotal");
    column->addLayout(toolRow({total_, nullptr, clear_}));
    column->addWidget(view_, 1);
    column->addLayout(toolRow({judgeBox("judge", session)}));
    setMinimumWidth(200);
    connect(clear_, &QToolButton::clicked, this, [this] { this->session.setFilter({}); });
    connect(&session, &Session::viewChanged, this, [this] {
      invalidate();
      view_->viewport()->update();
    });
    view_->draw = [this](Canvas& canvas, Box view) { draw(canvas, view); };
    view_->clicked = view_->doubleClicked = [this](Point point) { toggle(lineAt(point)); };
    view_->tooltip = [this](Point point) { return describe(lineAt(point)); };
    view_->keyPressed = [this](int key) { return press(key); };
  }

 private:
  struct Line {
    size_t parameter;
    std::optional<uint32_t> value;  // none for the heading
    double top;
  };

  [[nodiscard]] std::string passing() const {
    return shown_->kind == RunKind::Tests && !session.judgesSelection() ? "settled" : "pass";
  }

  void refresh() override {
    shown_ = session.results();
    lines_.clear();
    clear_->setEnabled(shown_ && session.isFiltered());
    total_->clear();
    if (!shown_) return view_->setMessage(" ");
    double y = 0;
    const std::vector<Parameter>& parameters = shown_->project().parameters;
    for (size_t p = 0; p < parameters.size(); ++p) {
      lines_.push_back({p, {}, std::exchange(y, y + headingHeight)});
      for (uint32_t value = 0; value < parameters[p].values.size(); ++value)
        lines_.push_back({p, value, std::exchange(y, y + lineHeight)});
    }
    const Share& total = session.filtered().total;
    total_->setText(qs(total.open == total.variants
                           ? counted(total.variants, "variant")
                           : withCommas(total.passing) + " of " + withCommas(total.variants) + " " + passing()));
    view_->setMessage(lines_.empty() ? "The design has no parameters." : "");
    view_->setExtent({0, y + 6});
  }

  [[nodiscard]] size_t lineAt(Point point) const {
    const double y = point.y + view_->view().y;
    const auto after =
        std::upper_bound(lines_.begin(), lines_.end(), y, [](double at, const Line& line) { return at < line.top; });
    return after == lines_.begin() || y > lines_.back().top + lineHeight ? lines_.size() : after - lines_.begin() - 1;
  }

  void toggle(size_t index) {
    if (!isCurrent(shown_) || index >= lines_.size()) return;
    const Line line = lines_[focus_ = index];
    if (line.value) return session.toggleValue(line.parameter, *line.value);
    ValueFilter filter = session.filter();
    filter[line.parameter].clear();
    session.setFilter(filter);
  }

  bool press(int key) {
    if (key == Qt::Key_Space) return toggle(focus_), true;
    if ((key != Qt::Key_Up && key != Qt::Key_Down) || lines_.empty()) return false;
    focus_ = std::min(lines_.size() - 1, key == Qt::Key_Down ? focus_ + 1 : std::max<size_t>(focus_, 1) - 1);
    view_->reveal({0, lines_[focus_].top, 1, headingHeight}, {});
    view_->viewport()->update();
    return true;
  }

  [[nodiscard]] std::string describe(size_t index) const {
    if (!isCurrent(shown_) || index >= lines_.size()) return {};
    const Line& line = lines_[index];
    const Parameter& parameter = shown_->project().parameters[line.parameter];
    if (!line.value) return "Click to allow every value of " + parameter.name;
    const Share& share = session.filtered().shares[line.parameter][*line.value];
    return fmt::format("{} = {} leaves {}\n{} pass, {} fail, {} undecided", parameter.name,
                       parameter.values[*line.value].shown(), counted(share.variants, "variant"),
                       withCommas(share.passing), withCommas(share.variants - share.passing - share.open),
                       withCommas(share.open));
  }

  void drawValue(Canvas& canvas, Box box, size_t parameter, uint32_t value) const {
    const Share& share = session.filtered().shares[parameter][value];
    const std::set<uint32_t>& chosen = session.filter()[parameter];
    const Box tick{box.x + 6, box.y + 4.5, 12, 12};
    if (chosen.contains(value)) {
      canvas.fill(box, Ink::Accent, 0.14, 3);
      canvas.fill(tick, Ink::Accent, 1, 2);
      canvas.stroke({{tick.x + 3, tick.y + 6}, {tick.x + 5, tick.y + 8.5}, {tick.x + 9, tick.y + 3.5}}, Ink::Paper, 1.5,
                    false);
    } else {
      canvas.fill(tick, Ink::Muted, 0.5, 2);
      canvas.fill(tick.inset(1, 1), Ink::Paper, 1, 1.5);
    }
    const bool dim = !share.variants || (!chosen.empty() && !chosen.contains(value));
    const std::string counts =
        (share.open == share.variants ? "" : withCommas(share.passing) + " / ") + withCommas(share.variants);
    const Value& shown = shown_->project().parameters[parameter].values[value];
    canvas.text({box.x + 25, box.y, box.width - 78 - widthOf(counts, 11), box.height},
                shown.kind == Value::Kind::String ? shown.text : shown.shown(), {dim ? Ink::Muted : Ink::Text});
    canvas.text({box.x, box.y, box.width - 52, box.height}, counts, {Ink::Muted, Align::Right, 11});
    MarkCounts parts{};
    parts[static_cast<size_t>(Mark::Holds)] = share.passing;
    parts[static_cast<size_t>(Mark::Pending)] = share.open;
    parts[static_cast<size_t>(Mark::Fails)] = share.variants - share.passing - share.open;
    canvas.bar({box.right() - 44, box.y + 7.5, 40, 6}, parts);
  }

  void draw(Canvas& canvas, Box view) const {
    if (!isCurrent(shown_)) return;
    for (size_t i = std::min(lineAt({}), lines_.size()); i < lines_.size() && lines_[i].top < view.bottom(); ++i) {
      const Line& line = lines_[i];
      const Box box{6, line.top - view.y + (line.value ? 0 : headingHeight - lineHeight), view.width - 12, lineHeight};
      if (i == focus_ && view_->hasFocus()) canvas.frame(box.inset(0.5, 0.5), Ink::Line, 1);
      if (line.value) {
        drawValue(canvas, box, line.parameter, *line.value);
        continue;
      }
      canvas.text({box.x + 5, box.y, box.width - (i ? 8 : 92), box.height},
                  shown_->project().parameters[line.parameter].name, {Ink::Text, Align::Left, 11, true});
      if (i == 0) canvas.text(box.inset(4, 0), passing() + " / remain", {Ink::Muted, Align::Right, 10});
    }
  }

  std::shared_ptr<const Results> shown_;
  std::vector<Line> lines_;
  size_t focus_ = 0;
  QLabel* total_ = plainLabel();
  QToolButton* clear_ = named<QToolButton>("clearFilter");
  FigureView* view_ = new FigureView("filter");
};

}  // namespace

Panel* makeFilterPanel(Session& session) { return new FilterPanel(session); }

}  // namespace cohort
