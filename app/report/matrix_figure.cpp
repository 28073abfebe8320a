#include "app/report/matrix_figure.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr double lineHeight = 17;
constexpr double margin = 6;
constexpr double barWidth = 44;
constexpr size_t maxHeadingLines = 16;

/// The items of this size that show between two offsets.
std::pair<size_t, size_t> visible(double offset, double room, double size, size_t count) {
  const auto clamped = [&](double index) { return std::min(count, static_cast<size_t>(std::max(0.0, index))); };
  return {clamped(offset / size), clamped(std::ceil((offset + room) / size))};
}

}  // namespace

MatrixFigure::MatrixFigure(const Matrix& matrix, Folding folding, std::vector<bool> stale, double room)
    : matrix_(matrix), folding_(std::move(folding)), stale_(std::move(stale)), narrowest_(26) {
  const std::vector<Parameter>& parameters = matrix.project.parameters;
  if (folding_.groupBy) parameters_.push_back(*folding_.groupBy);
  for (size_t p = 0; p < parameters.size() && parameters_.size() < maxHeadingLines; ++p)
    if (p != folding_.groupBy && parameters[p].values.size() > 1) parameters_.push_back(p);
  double longest = 60;
  for (const size_t p : parameters_) {
    longest = std::max(longest, widthOf(parameters[p].name, 11) - barWidth);
    for (const Value& value : parameters[p].values) narrowest_ = std::max(narrowest_, widthOf(value.text, 10) + 8);
  }
  for (const Indices& column : folding_.columns) {
    showsCounts_ |= column.size() > 1;
    if (column.size() > 999) narrowest_ = std::max(narrowest_, widthOf(withCommas(column.size()), 10) + 4);
  }
  for (const Indices& row : folding_.rows)
    longest = std::max(longest, widthOf(matrix.rows[row[0]].name) + (row.size() > 1 ? 40 : 0));
  narrowest_ = std::ceil(std::min(narrowest_, 120.0));
  labelWidth_ = std::ceil(std::min(longest, 320.0) + barWidth + 30);
  headingHeight_ = lineHeight * static_cast<double>(parameters_.size() + showsCounts_) + 2 * margin;
  fitTo(room);
}

void MatrixFigure::fitTo(double room) {
  const double share = (room - labelWidth_) / static_cast<double>(std::max<size_t>(1, folding_.columns.size()));
  columnWidth_ = std::floor(std::clamp(share, narrowest_, std::max(narrowest_, 72.0)));
}

Box MatrixFigure::cell(size_t row, size_t column) const {
  return {labelWidth_ + columnWidth_ * static_cast<double>(column),
          headingHeight_ + rowHeight * static_cast<double>(row), columnWidth_, rowHeight};
}

MatrixFigure::Hit MatrixFigure::hit(Point point, Box view) const {
  const auto index = [](double offset, double size, size_t count) {
    return offset >= 0 && offset < size * static_cast<double>(count) ? std::optional(static_cast<size_t>(offset / size))
                                                                     : std::nullopt;
  };
  Hit found;
  if (point.x >= labelWidth_) {
    found.column = index(point.x + view.x - labelWidth_, columnWidth_, folding_.columns.size());
    if (!found.column) return {};
  }
  if (point.y >= headingHeight_) {
    found.row = index(point.y + view.y - headingHeight_, rowHeight, folding_.rows.size());
    if (!found.row) return {};
  } else if (const auto line = index(point.y - margin, lineHeight, parameters_.size())) {
    found.parameter = parameters_[*line];
  }
  return found;
}

std::set<uint32_t> MatrixFigure::valuesIn(size_t column, size_t parameter) const {
  std::set<uint32_t> values;
  for (const uint32_t variant : folding_.columns[column]) values.insert(matrix_.choice(variant, parameter));
  return values;
}

void MatrixFigure::drawHeading(Canvas& canvas, size_t column, double x) const {
  Box box{x, margin, columnWidth_, lineHeight};
  for (const size_t p : parameters_) {
    const std::vector<Value>& values = matrix_.project.parameters[p].values;
    const std::set<uint32_t> present = valuesIn(column, p);
    std::string text;
    for (auto value = present.begin(); value != present.end() && text.size() < 40; ++value)
      text += (text.empty() ? "" : ",") + (values[*value].kind == Value::Kind::Undefined ? "–" : values[*value].text);
    if (present.size() == 1) {
      canvas.fill(box.inset(1, 1), Ink::Accent,
                  0.06 + 0.34 * *present.begin() / std::max(1.0, static_cast<double>(values.size()) - 1), 2);
    } else if (present.size() == values.size()) {
      text = "·";
    } else if (widthOf(text, 9) > columnWidth_) {
      text = "…";
    }
    canvas.text(box, text, {present.size() == 1 ? Ink::Text : Ink::Muted, Align::Centre, 10});
    box.y += lineHeight;
  }
  if (showsCounts_) canvas.text(box, withCommas(folding_.columns[column].size()), {Ink::Text, Align::Centre, 10, true});
}

void MatrixFigure::drawLabel(Canvas& canvas, size_t row, double y, bool selected) const {
  const Indices& members = folding_.rows[row];
  if (selected) canvas.fill({2, y + 1, labelWidth_ - 6, rowHeight - 2}, Ink::Accent, 0.14, 3);
  Box name{10, y, labelWidth_ - barWidth - 26, rowHeight};
  if (members.size() > 1) {
    const std::string more = "+" + withCommas(members.size() - 1);
    const double width = widthOf(more, 10) + 10;
    name.width -= width + 4;
    const Box badge{name.right() + 4, y + 4, width, rowHeight - 8};
    canvas.fill(badge, Ink::Muted, 0.18, 8);
    canvas.text(badge, more, {Ink::Text, Align::Centre, 10});
  }
  canvas.text(name, matrix_.rows[members[0]].name, {});
  MarkCounts counts{};
  const std::span<const Mark> marks = matrix_.marksOf(members[0]);
  for (const Indices& column : folding_.columns) counts[static_cast<size_t>(marks[column[0]])] += column.size();
  canvas.bar({labelWidth_ - barWidth - 10, y + 9, barWidth, 6}, counts);
}

void MatrixFigure::draw(Canvas& canvas, Box view, const Hit& selected) const {
  const auto [firstRow, endRow] = visible(view.y, view.height - headingHeight_, rowHeight, folding_.rows.size());
  const auto [firstColumn, endColumn] =
      visible(view.x, view.width - labelWidth_, columnWidth_, folding_.columns.size());
  const auto place = [&](size_t row, size_t column) {
    const Box box = cell(row, column);
    return Box{box.x - view.x, box.y - view.y, box.width, box.height};
  };
  const double bottom = place(endRow, 0).y;
  for (size_t column = firstColumn; column < endColumn; ++column) {
    const uint32_t variant = folding_.columns[column][0];
    for (size_t row = firstRow; row < endRow; ++row)
      canvas.mark(place(row, column), matrix_.at(folding_.rows[row][0], variant));
    if (!stale_.empty() && stale_[variant])
      canvas.fill({place(0, column).x, 0, columnWidth_, bottom}, Ink::Paper, 0.62);
  }
  if (selected.row && selected.column) canvas.frame(place(*selected.row, *selected.column), Ink::Text, 2);

  canvas.fill({0, 0, view.width, headingHeight_ - 1}, Ink::Paper);
  for (size_t column = firstColumn; column < endColumn; ++column) {
    const double x = place(0, column).x;
    drawHeading(canvas, column, x);
    if (column == selected.column)
      canvas.frame({x, margin - 1, columnWidth_, headingHeight_ - 2 * margin + 2}, Ink::Text, 1);
    const auto group = [&](size_t at) {
      return folding_.groupBy ? matrix_.choice(folding_.columns[at][0], *folding_.groupBy) : 0;
    };
    if (column > 0 && group(column) != group(column - 1)) canvas.line({x, margin}, {x, bottom}, Ink::Text, 1.5);
  }

  canvas.fill({0, 0, labelWidth_ - 1, view.height}, Ink::Paper);
  for (size_t row = firstRow; row < endRow; ++row) drawLabel(canvas, row, place(row, 0).y, row == selected.row);
  canvas.fill({0, 0, labelWidth_ - 1, headingHeight_ - 1}, Ink::Paper);
  Box name{4, margin, labelWidth_ - 14, lineHeight};
  for (const size_t p : parameters_) {
    canvas.text(name, matrix_.project.parameters[p].name, {Ink::Muted, Align::Right, 11, p == folding_.groupBy});
    name.y += lineHeight;
  }
  if (showsCounts_) canvas.text(name, "variants", {Ink::Text, Align::Right, 11, true});
  canvas.line({0, headingHeight_ - 2.5}, {view.width, headingHeight_ - 2.5});
}

}  // namespace cohort
