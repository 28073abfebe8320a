#pragma once
#include "app/report/canvas.hpp"
#include "app/runner/evidence.hpp"

namespace cohort {

/// A row per signal and a column per step. Where a replay differs, its values have a row below the trace's.
class WaveFigure {
 public:
  static constexpr double rowHeight = 22;

  struct Row {
    size_t wave;
    bool isReplay;
  };

  /// `waves` are those of the view to show.
  WaveFigure(const TraceView& view, const std::vector<size_t>& waves);

  double stepWidth = 48;
  Radix radix = Radix::Auto;
  std::map<std::string, Radix> radixOf;  // for single signals
  std::optional<size_t> cursor;          // with it, values are also listed beside the names
  std::optional<size_t> selectedRow;

  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
  [[nodiscard]] double labelWidth() const { return nameWidth_ + (cursor ? valueWidth : 0); }
  [[nodiscard]] double headingHeight() const { return view_.replay && view_.replay->firstDifference ? 52 : 40; }
  [[nodiscard]] Point size() const;
  void fitTo(double room);
  [[nodiscard]] std::string valueAt(const Row& row, size_t step) const;
  /// `view` is the part of the whole that shows.
  void draw(Canvas& canvas, Box view) const;

 private:
  static constexpr double valueWidth = 76;

  [[nodiscard]] const Wave& waveOf(const Row& row) const;
  [[nodiscard]] double xOf(size_t step, Box view) const {
    return labelWidth() + stepWidth * static_cast<double>(step) - view.x;
  }
  void drawWave(Canvas& canvas, const Row& row, double y, Box view) const;
  void drawHeading(Canvas& canvas, Box view, double bottom) const;
  [[nodiscard]] std::pair<size_t, size_t> stepsIn(Box view) const;

  const TraceView& view_;
  std::vector<Row> rows_;
  double nameWidth_ = 130;
};

/// At most this many signals of the cone, in order: the closest to the property, and the first to differ in the replay.
std::vector<size_t> tellingWaves(const TraceView& view, size_t count);

/// Where a step of a C program is, in which function, what it does, and the values that come of it.
std::vector<std::string> columnsOf(const cfa::PathStep& step, const std::string& folder);

/// "fails in step 4", "repeats steps 2 to 5 for ever", and how the replay went.
std::string storyOf(const TraceView& view);

}  // namespace cohort
