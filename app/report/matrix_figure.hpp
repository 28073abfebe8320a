#pragma once
#include "app/report/canvas.hpp"
#include "core/insight/slices.hpp"

namespace cohort {

/// The matrix, with its parameter values above and its property names to the left. Both stay put when it scrolls.
class MatrixFigure {
 public:
  static constexpr double rowHeight = 24;

  /// Columns widen to use `room`. `stale` is per variant, or empty.
  MatrixFigure(const Matrix& matrix, Folding folding, std::vector<bool> stale, double room);

  /// What lies under a point. A heading has only one of the first two.
  struct Hit {
    std::optional<size_t> row;
    std::optional<size_t> column;
    std::optional<size_t> parameter;
  };

  [[nodiscard]] const Folding& folding() const { return folding_; }
  void fitTo(double room);
  [[nodiscard]] double columnWidth() const { return columnWidth_; }
  /// Where a cell is when nothing is scrolled. One past the last gives the size of the whole.
  [[nodiscard]] Box cell(size_t row, size_t column) const;
  /// `view` is the part of the whole that shows; `point` is within it.
  [[nodiscard]] Hit hit(Point point, Box view) const;
  void draw(Canvas& canvas, Box view, const Hit& selected = {}) const;
  /// The positions of the values that a column's variants have.
  [[nodiscard]] std::set<uint32_t> valuesIn(size_t column, size_t parameter) const;

 private:
  void drawHeading(Canvas& canvas, size_t column, double x) const;
  void drawLabel(Canvas& canvas, size_t row, double y, bool selected) const;

  const Matrix& matrix_;
  Folding folding_;
  std::vector<bool> stale_;
  std::vector<size_t> parameters_;  // those that have a line of the heading
  bool showsCounts_ = false;
  double labelWidth_ = 0;
  double headingHeight_ = 0;
  double narrowest_ = 0;
  double columnWidth_ = 0;
};

}  // namespace cohort
