#include "app/report/wave_figure.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/base/text.hpp"

namespace cohort {

WaveFigure::WaveFigure(const TraceView& view, const std::vector<size_t>& waves) : view_(view) {
  for (const size_t wave : waves) {
    rows_.push_back({wave, false});
    nameWidth_ = std::max(nameWidth_, std::min(320.0, widthOf(view.waves[wave].name, 11, true) + 24));
    if (view.everDiffers(wave)) rows_.push_back({wave, true});
  }
  nameWidth_ = std::ceil(nameWidth_);
}

Point WaveFigure::size() const {
  return {std::max(xOf(view_.steps, {}), labelWidth() + 120) + 12,
          headingHeight() + rowHeight * static_cast<double>(rows_.size()) + 4};
}

void WaveFigure::fitTo(double room) {
  stepWidth = std::floor(
      std::clamp((room - labelWidth() - 12) / static_cast<double>(std::max<size_t>(1, view_.steps)), 14.0, 110.0));
}

const Wave& WaveFigure::waveOf(const Row& row) const {
  return (row.isReplay && view_.replay ? view_.replay->waves : view_.waves)[row.wave];
}

std::string WaveFigure::valueAt(const Row& row, size_t step) const {
  const std::string& digits = waveOf(row).values[step];
  const auto own = radixOf.find(view_.waves[row.wave].name);
  return digits.size() == 1 ? digits : inRadix(digits, own == radixOf.end() ? radix : own->second);
}

std::pair<size_t, size_t> WaveFigure::stepsIn(Box view) const {
  const auto clamped = [&](double x) {
    return std::min(view_.steps, static_cast<size_t>(std::max(0.0, x / stepWidth)));
  };
  return {clamped(view.x), clamped(view.right() - labelWidth() + stepWidth)};
}

void WaveFigure::drawWave(Canvas& canvas, const Row& row, double y, Box view) const {
  const std::vector<std::string>& values = waveOf(row).values;
  const Ink ink = row.isReplay ? Ink::Good : row.wave < view_.inCone ? Ink::Accent : Ink::Muted;
  const double top = y + 4.5;
  const double bottom = y + rowHeight - 3.5;
  const auto [first, end] = stepsIn(view);
  std::vector<Point> level;
  for (size_t step = first, next = first; step < end; step = next) {
    for (; next < end && values[next] == values[step]; ++next)
      if (row.isReplay && view_.differs(row.wave, next))
        canvas.fill({xOf(next, view), y - rowHeight + 1, stepWidth, 2 * rowHeight - 1}, Ink::Caution, 0.16);
    const double left = xOf(step, view);
    const double right = xOf(next, view);
    if (values[step].size() == 1) {
      const bool high = values[step] == "1";
      if (high) canvas.fill({left, top, right - left, bottom - top}, ink, 0.14);
      level.insert(level.end(), {{left, high ? top : bottom}, {right, high ? top : bottom}});
      continue;
    }
    const double middle = (top + bottom) / 2;
    const double slant = std::min(3.0, stepWidth / 4);
    canvas.stroke({{left, middle},
                   {left + slant, top},
                   {right - slant, top},
                   {right, middle},
                   {right - slant, bottom},
                   {left + slant, bottom},
                   {left, middle}},
                  ink, 1.1, false);
    const double from = std::max(left, labelWidth());
    const double width = std::min(right, view.width) - from - 4;
    if (width >= 8)
      canvas.text({from + 2, top, width, bottom - top}, valueAt(row, step),
                  {Ink::Text, Align::Centre, 11, false, true});
  }
  if (!level.empty()) canvas.stroke(level, ink, 1.3, false);
}

void WaveFigure::drawHeading(Canvas& canvas, Box view, double bottom) const {
  const double base = headingHeight();
  canvas.fill({0, 0, view.width, base}, Ink::Paper);
  const auto [first, end] = stepsIn(view);
  const auto stride = static_cast<size_t>(std::ceil((widthOf(std::to_string(view_.steps), 10) + 6) / stepWidth));
  for (size_t step = first; step < end; ++step)
    if (step % stride == 0)
      canvas.text({xOf(step, view) - 20, base - 17, stepWidth + 40, 16}, std::to_string(step),
                  {step == cursor ? Ink::Text : Ink::Muted, Align::Centre, 10, step == cursor});
  const double right = xOf(view_.steps, view);
  if (view_.replay && view_.replay->firstDifference) {
    constexpr double width = 112;
    const double x = xOf(*view_.replay->firstDifference, view);
    const bool toLeft = x - width > labelWidth();
    canvas.stroke({{x, 3}, {x, 15}}, Ink::Caution, 1.5, false);
    canvas.stroke({{x, base - 12}, {x, bottom}}, Ink::Caution, 1.5, true);
    canvas.text({toLeft ? x - width - 5 : x + 5, 1, width, 15}, "first difference",
                {Ink::Caution, toLeft ? Align::Right : Align::Left, 11, true});
  }
  if (view_.loop) {
    const double left = xOf(*view_.loop, view);
    canvas.stroke({{right, base - 16}, {right, base - 21.5}, {left, base - 21.5}, {left, base - 13}}, Ink::Bad, 1.4,
                  false);
    canvas.stroke({{left - 3.5, base - 17}, {left, base - 13}, {left + 3.5, base - 17}}, Ink::Bad, 1.4, false);
    canvas.text({std::max(labelWidth(), (left + right) / 2 - 60), base - 38, 120, 15}, "repeats for ever",
                {Ink::Bad, Align::Centre, 11, true});
  } else {
    const double width = std::max(stepWidth, 60.0);
    canvas.text({right - width, base - 34, width, 16}, view_.isFailure ? "fails" : "covered",
                {view_.isFailure ? Ink::Bad : Ink::Accent, stepWidth < 60 ? Align::Right : Align::Centre, 11, true});
  }
  canvas.line({0, base - 0.5}, {view.width, base - 0.5});
}

void WaveFigure::draw(Canvas& canvas, Box view) const {
  if (!view_.steps) return;
  const auto firstRow = std::min(rows_.size(), static_cast<size_t>(view.y / rowHeight));
  const auto endRow = std::min(rows_.size(), static_cast<size_t>(view.bottom() / rowHeight) + 1);
  const auto yOf = [&](size_t row) { return headingHeight() + rowHeight * static_cast<double>(row) - view.y; };
  const double bottom = yOf(endRow) + 2;
  const double from = xOf(view_.loop.value_or(view_.steps - 1), view);
  canvas.fill({from, 0, xOf(view_.steps, view) - from, bottom}, view_.isFailure ? Ink::Bad : Ink::Accent, 0.09);
  const auto [first, end] = stepsIn(view);
  for (size_t step = first; step <= end && stepWidth >= 8; ++step)
    canvas.fill({xOf(step, view), 0, 1, bottom}, Ink::Line, 0.6);
  for (size_t row = firstRow; row < endRow; ++row) drawWave(canvas, rows_[row], yOf(row), view);
  if (cursor)
    canvas.frame({xOf(*cursor, view), headingHeight() - 4, stepWidth, bottom - headingHeight() + 4}, Ink::Text, 1);
  drawHeading(canvas, view, bottom);

  canvas.fill({0, 0, labelWidth() - 1, view.height}, Ink::Paper);
  for (size_t row = firstRow; row < endRow; ++row) {
    const auto& [wave, isReplay] = rows_[row];
    const Ink ink = isReplay ? Ink::Good : wave < view_.inCone ? Ink::Text : Ink::Muted;
    if (row == selectedRow) canvas.fill({2, yOf(row) + 1, labelWidth() - 6, rowHeight - 2}, Ink::Accent, 0.14, 3);
    canvas.text({isReplay ? 22.0 : 10.0, yOf(row), nameWidth_ - 14, rowHeight},
                isReplay ? "in the neighbour" : view_.waves[wave].name, {ink, Align::Left, 11, false, !isReplay});
    if (cursor)
      canvas.text({nameWidth_, yOf(row), valueWidth - 10, rowHeight}, valueAt(rows_[row], *cursor),
                  {ink, Align::Right, 11, true, true});
    if (row > 0 && wave >= view_.inCone && rows_[row - 1].wave < view_.inCone)
      canvas.stroke({{0, yOf(row)}, {view.width, yOf(row)}}, Ink::Muted, 1, true);
  }
  canvas.fill({0, 0, labelWidth() - 1, headingHeight() - 1}, Ink::Paper);
  canvas.text({10, headingHeight() - 17, labelWidth() - 20, 16}, cursor ? fmt::format("step {}", *cursor) : "step",
              {Ink::Muted, Align::Right, 10});
  canvas.line({0, headingHeight() - 0.5}, {labelWidth(), headingHeight() - 0.5});
}

std::vector<size_t> tellingWaves(const TraceView& view, size_t count) {
  std::set<size_t> chosen;
  const size_t cone = view.inCone ? view.inCone : view.waves.size();
  for (size_t wave = 0; wave < cone && chosen.size() < count / 4; ++wave)
    if (view.replay && view.replay->firstDifference && view.differs(wave, *view.replay->firstDifference))
      chosen.insert(wave);
  for (const bool changing : {true, false}) {
    for (size_t wave = 0; wave < cone && chosen.size() < count; ++wave) {
      const std::vector<std::string>& values = view.waves[wave].values;
      if (!changing || std::adjacent_find(values.begin(), values.end(), std::not_equal_to()) != values.end())
        chosen.insert(wave);
    }
  }
  return {chosen.begin(), chosen.end()};
}

std::vector<std::string> columnsOf(const cfa::PathStep& step, const std::string& folder) {
  std::vector<std::string> values;
  if (!step.inputs.empty()) values.push_back("reads " + join(step.inputs, ", "));
  for (const auto& [name, value] : step.changes) values.push_back(name + " = " + value);
  return {SourcePosition{std::string(pathWithin(folder, step.position.file)), step.position.line}.text(), step.function,
          std::string(2 * std::min(step.depth, 12U), ' ') + step.text, join(values, ", ")};
}

std::string storyOf(const TraceView& view) {
  if (!view.path.empty())
    return fmt::format("{} after {}.", view.isFailure ? "It fails" : "It is covered",
                       counted(view.path.size(), "statement or branch", "statements and branches"));
  const size_t last = view.steps - 1;
  std::string story = fmt::format("{} in step {}.", view.isFailure ? "It fails" : "It is covered", last);
  if (view.loop)
    story = *view.loop == last
                ? fmt::format("It fails on a run that repeats step {} for ever.", last)
                : fmt::format("It fails on a run that repeats steps {} to {} for ever.", *view.loop, last);
  if (view.loop && view.inCone < view.waves.size()) story += " Only the signals that it depends on need repeat.";
  if (!view.replay) return story;
  const Replay& replay = *view.replay;
  story += fmt::format(" With {} it holds: given the same inputs, ", replay.label);
  story += replay.firstDifference ? fmt::format("that neighbour first differs in step {}.", *replay.firstDifference)
                                  : "that neighbour shows the same values in the cone.";
  if (replay.brokenAssumptions)
    story += fmt::format(" Its assumptions rule these inputs out in step {}.", *replay.brokenAssumptions);
  return story;
}

}  // namespace cohort
