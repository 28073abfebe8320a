#pragma once
#include "app/report/canvas.hpp"
#include "core/insight/choice.hpp"
#include "core/insight/slices.hpp"

namespace cohort {

/// Requirements met against cost, with the Pareto front as a staircase.
class TradeOffPlot {
 public:
  TradeOffPlot(std::vector<TradeOff> points, std::string costName, size_t requirements);

  [[nodiscard]] const std::vector<TradeOff>& points() const { return points_; }
  [[nodiscard]] Point placeOf(const TradeOff& point, Box area) const;
  /// Null if no point is near.
  [[nodiscard]] const TradeOff* hit(Point point, Box area) const;
  void draw(Canvas& canvas, Box area, std::optional<uint32_t> selected = {}) const;

 private:
  struct Axis {
    double low = 0;
    double high = 1;
    double step = 1;
  };
  static Axis axisFor(double low, double high);

  std::vector<TradeOff> points_;
  std::string costName_;
  size_t requirements_;
  Axis costs_;
  Axis met_;
};

/// For every two parameter values, the share of the variants with both that fail.
class HeatMap {
 public:
  /// Parameters with one value, or very many, are left out.
  HeatMap(const Matrix& matrix, const Indices& variants, const std::vector<Standing>& standings);

  struct Setting {
    size_t parameter;
    uint32_t value;
  };
  struct Cell {
    Setting down;
    Setting across;
    Share share;
    Point place;  // in cells
  };

  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  [[nodiscard]] Box boxOf(const Cell& cell, Box area) const;
  [[nodiscard]] const Cell* hit(Point point, Box area) const;
  void draw(Canvas& canvas, Box area, std::optional<uint32_t> selected = {}) const;

 private:
  [[nodiscard]] Box gridIn(Box area) const;
  void drawAxes(Canvas& canvas, Box area) const;

  const Matrix& matrix_;
  std::vector<std::pair<size_t, double>> parameters_;  // each with where its values start, in cells
  double extent_ = 0;
  double nameWidth_ = 0;
  double valueWidth_ = 0;
  std::vector<Cell> cells_;
};

}  // namespace cohort
