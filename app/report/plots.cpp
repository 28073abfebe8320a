#include "app/report/plots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr size_t maxHeatValues = 40;
constexpr double maxHeatExtent = 120;
constexpr double heatGap = 0.3;

Box plotIn(Box area) { return {area.x + 56, area.y + 38, area.width - 84, area.height - 86}; }
double radiusOf(const TradeOff& point) {
  return std::min(9.0, 2.5 + std::log2(static_cast<double>(point.variants.size())) * 0.8);
}

std::string tickText(double value) {
  return (value < 0 ? "-" : "") + withCommas(static_cast<size_t>(std::llround(std::abs(value))));
}

}  // namespace

TradeOffPlot::Axis TradeOffPlot::axisFor(double low, double high) {
  const double rough = std::max(1.0, (high - low) / 7);
  const double power = std::pow(10, std::floor(std::log10(rough)));
  const double step = power * (rough > 5 * power ? 10 : rough > 2 * power ? 5 : rough > power ? 2 : 1);
  const double margin = std::max(0.5, (high - low) * 0.04);
  return {low - margin, high + margin, step};
}

TradeOffPlot::TradeOffPlot(std::vector<TradeOff> points, std::string costName, size_t requirements)
    : points_(std::move(points)), costName_(std::move(costName)), requirements_(requirements) {
  if (points_.empty()) return;
  costs_ = axisFor(static_cast<double>(points_.front().cost), static_cast<double>(points_.back().cost));
  const auto fewest =
      std::min_element(points_.begin(), points_.end(), [](const auto& a, const auto& b) { return a.met < b.met; });
  met_ = axisFor(fewest->met, static_cast<double>(requirements));
}

Point TradeOffPlot::placeOf(const TradeOff& point, Box area) const {
  const Box plot = plotIn(area);
  return {plot.x + plot.width * (static_cast<double>(point.cost) - costs_.low) / (costs_.high - costs_.low),
          plot.bottom() - plot.height * (point.met - met_.low) / (met_.high - met_.low)};
}

const TradeOff* TradeOffPlot::hit(Point point, Box area) const {
  const TradeOff* nearest = nullptr;
  double best = 12;
  for (const TradeOff& candidate : points_) {
    const Point place = placeOf(candidate, area);
    const double distance = std::hypot(place.x - point.x, place.y - point.y) - (candidate.onFront ? 3 : 0);
    if (distance >= best) continue;
    best = distance;
    nearest = &candidate;
  }
  return nearest;
}

void TradeOffPlot::draw(Canvas& canvas, Box area, std::optional<uint32_t> selected) const {
  const Box plot = plotIn(area);
  const auto ticks = [](const Axis& axis, const auto& action) {
    const double first = std::ceil(axis.low / axis.step) * axis.step;
    for (int i = 0; i < 12 && first + i * axis.step <= axis.high; ++i)
      action(first + i * axis.step, (first + i * axis.step - axis.low) / (axis.high - axis.low));
  };
  ticks(met_, [&](double value, double share) {
    const double y = plot.bottom() - plot.height * share;
    canvas.line({plot.x, y}, {plot.right(), y});
    canvas.text({area.x, y - 8, 48, 16}, tickText(value), {Ink::Muted, Align::Right, 11});
  });
  ticks(costs_, [&](double value, double share) {
    const double x = plot.x + plot.width * share;
    canvas.line({x, plot.bottom()}, {x, plot.bottom() + 4}, Ink::Muted);
    canvas.text({x - 45, plot.bottom() + 6, 90, 16}, tickText(value), {Ink::Muted, Align::Centre, 11});
  });
  canvas.line({plot.x, plot.bottom()}, {plot.right(), plot.bottom()}, Ink::Muted);
  canvas.text({plot.x, plot.bottom() + 24, plot.width, 18}, costName_, {Ink::Text, Align::Centre});
  canvas.text({area.x + 12, area.y + 8, plot.width, 18}, "requirements met, of " + withCommas(requirements_), {});
  canvas.circle({plot.right() - 88, area.y + 17}, 4, Ink::Accent, 1, 0);
  canvas.text({plot.right() - 79, area.y + 8, 90, 18}, "Pareto front", {Ink::Muted, Align::Left, 11});

  std::vector<Point> stairs;
  Point last{-1, -1};
  for (const TradeOff& point : points_) {
    const Point place = placeOf(point, area);
    if (point.onFront && !stairs.empty()) stairs.push_back({place.x, stairs.back().y});
    if (point.onFront) stairs.push_back(place);
    if (point.onFront || (place.y == last.y && place.x - last.x < 0.5)) continue;
    canvas.circle(last = place, radiusOf(point), Ink::Muted, 0.35, 0);
  }
  if (stairs.empty()) return;
  stairs.push_back({plot.right(), stairs.back().y});
  canvas.stroke(stairs, Ink::Accent, 1.5, false);
  for (const TradeOff& point : points_) {
    if (point.onFront) canvas.circle(placeOf(point, area), radiusOf(point) + 1.5, Ink::Accent, 1, 0);
    if (selected && std::binary_search(point.variants.begin(), point.variants.end(), *selected))
      canvas.circle(placeOf(point, area), radiusOf(point) + 5, Ink::Text, 1, 2);
  }
}

HeatMap::HeatMap(const Matrix& matrix, const Indices& variants, const std::vector<Standing>& standings)
    : matrix_(matrix) {
  for (size_t p = 0; p < matrix.project.parameters.size(); ++p) {
    const auto& [name, kind, values] = matrix.project.parameters[p];
    if (values.size() < 2 || values.size() > maxHeatValues || extent_ > maxHeatExtent) continue;
    parameters_.emplace_back(p, extent_);
    extent_ += static_cast<double>(values.size()) + heatGap;
    nameWidth_ = std::max(nameWidth_, std::min(150.0, widthOf(name, 11) + 12));
    for (const Value& value : values)
      valueWidth_ = std::max(valueWidth_, std::min(90.0, widthOf(value.shown(), 10) + 12));
  }
  for (const auto& [down, top] : parameters_) {
    for (const auto& [across, left] : parameters_) {
      if (across > down) break;
      const auto shares = crossCount(matrix, variants, standings, down, across);
      for (uint32_t i = 0; i < shares.size(); ++i)
        for (uint32_t j = 0; j < shares[i].size(); ++j)
          if (across != down || i == j) cells_.push_back({{down, i}, {across, j}, shares[i][j], {left + j, top + i}});
    }
  }
}

/// The first cell.
Box HeatMap::gridIn(Box area) const {
  const double left = nameWidth_ + valueWidth_ + 6;
  return {area.x + left, area.y + 12, std::min(72.0, (area.width - left - 60) / extent_),
          std::min(44.0, (area.height - 76) / extent_)};
}

Box HeatMap::boxOf(const Cell& cell, Box area) const {
  const Box first = gridIn(area);
  return {first.x + cell.place.x * first.width, first.y + cell.place.y * first.height, first.width, first.height};
}

const HeatMap::Cell* HeatMap::hit(Point point, Box area) const {
  const auto found =
      std::find_if(cells_.begin(), cells_.end(), [&](const Cell& cell) { return boxOf(cell, area).holds(point); });
  return found == cells_.end() ? nullptr : &*found;
}

void HeatMap::drawAxes(Canvas& canvas, Box area) const {
  const Box first = gridIn(area);
  const double bottom = first.y + extent_ * first.height;
  for (size_t i = 0; i < parameters_.size(); ++i) {
    const auto& [name, kind, values] = matrix_.project.parameters[parameters_[i].first];
    const Point start{first.x + parameters_[i].second * first.width, first.y + parameters_[i].second * first.height};
    const auto count = static_cast<double>(values.size());
    canvas.text({area.x, start.y, nameWidth_, count * first.height}, name, {Ink::Text, Align::Right, 11});
    // Names alternate between two lines, so that each has the room of its neighbours too.
    canvas.text({start.x - 70, bottom + 18 + 16.0 * static_cast<double>(i % 2), count * first.width + 140, 16}, name,
                {Ink::Text, Align::Centre, 11});
    const auto stride = static_cast<size_t>(std::ceil(11 / std::max(1.0, std::min(first.width, first.height))));
    for (size_t v = 0; v < values.size(); v += stride) {
      const auto at = static_cast<double>(v);
      const std::string text = values[v].kind == Value::Kind::String ? values[v].text : values[v].shown();
      canvas.text({area.x + nameWidth_, start.y + at * first.height, valueWidth_, first.height}, text,
                  {Ink::Muted, Align::Right, 10});
      canvas.text({start.x + at * first.width - 2, bottom, first.width + 4, 16}, text, {Ink::Muted, Align::Centre, 10});
    }
  }
}

void HeatMap::draw(Canvas& canvas, Box area, std::optional<uint32_t> selected) const {
  if (cells_.empty()) return;
  drawAxes(canvas, area);
  for (const Cell& cell : cells_) {
    const Box box = boxOf(cell, area);
    const uint32_t known = cell.share.variants - cell.share.open;
    const uint32_t failing = known - cell.share.passing;
    const bool roomy = box.height >= 13 && box.width >= 20;
    if (!failing && roomy) {
      canvas.mark(box, known ? Mark::Holds : cell.share.variants ? Mark::Pending : Mark::Absent);
    } else if (!failing) {
      canvas.fill(box.inset(0.5, 0.5), known ? Ink::Good : Ink::Panel, known ? 0.15 : 1);
    } else {
      const double share = static_cast<double>(failing) / known;
      canvas.fill(box.inset(roomy ? 1 : 0.5, roomy ? 1 : 0.5), Ink::Bad, 0.1 + 0.9 * share, roomy ? 3 : 0);
      const double percent = failing == known ? 100 : std::clamp(100 * share, 1.0, 99.0);
      if (roomy)
        canvas.text(box, fmt::format("{:.0f}{}", percent, box.width >= 36 ? "%" : ""),
                    {share > 0.7 ? Ink::Paper : Ink::Text, Align::Centre, 10});
    }
    const auto has = [&](Setting setting) {
      return selected && matrix_.choice(*selected, setting.parameter) == setting.value;
    };
    if (has(cell.down) && has(cell.across)) canvas.frame(box.inset(1, 1), Ink::Text, 1.2);
  }
}

}  // namespace cohort
