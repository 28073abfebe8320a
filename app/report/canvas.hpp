// Figures are drawn once, on a canvas: SVG for the page, and a painter for the window and the PDF.
#pragma once
#include <functional>

#include "core/insight/matrix.hpp"

namespace cohort {

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  [[nodiscard]] double right() const { return x + width; }
  [[nodiscard]] double bottom() const { return y + height; }
  [[nodiscard]] Point centre() const { return {x + width / 2, y + height / 2}; }
  [[nodiscard]] Box inset(double dx, double dy) const { return {x + dx, y + dy, width - 2 * dx, height - 2 * dy}; }
  [[nodiscard]] bool holds(Point p) const { return p.x >= x && p.x < right() && p.y >= y && p.y < bottom(); }
};

/// A colour by its role. The hues are Okabe and Ito's, which stay apart with any common colour blindness.
enum class Ink : uint8_t { Paper, Panel, Line, Text, Muted, Accent, Good, Bad, Caution, Doubt };
inline constexpr size_t inkCount = 10;
/// 0xRRGGBB.
uint32_t colourOf(Ink ink, bool dark);
Ink inkOf(Mark mark);

enum class Align : uint8_t { Left, Centre, Right };

struct TextStyle {
  Ink ink = Ink::Text;
  Align align = Align::Left;
  int size = 12;  // in pixels
  bool bold = false;
  bool mono = false;
};
/// A generous guess, for layout that has to be the same on every canvas.
double widthOf(std::string_view text, int size = 12, bool mono = false);

class Canvas {
 public:
  virtual ~Canvas() = default;

  virtual void fill(Box box, Ink ink, double opacity, double radius) = 0;
  virtual void stroke(const std::vector<Point>& points, Ink ink, double width, bool dashed) = 0;
  /// Filled if `ring` is 0, else an outline of that width.
  virtual void circle(Point centre, double radius, Ink ink, double opacity, double ring) = 0;
  /// One line, centred vertically, and shortened if it does not fit.
  virtual void text(Box box, std::string_view text, const TextStyle& style) = 0;
  /// A cell with its symbol. There are many alike, so a canvas may draw each kind once.
  virtual void mark(Box box, Mark mark);

  void fill(Box box, Ink ink, double opacity = 1) { fill(box, ink, opacity, 0); }
  void line(Point from, Point to, Ink ink = Ink::Line, double width = 1) { stroke({from, to}, ink, width, false); }
  void frame(Box box, Ink ink, double width);
  /// Each mark's share, side by side.
  void bar(Box box, const MarkCounts& counts);
};

struct Picture {
  double width = 0;
  double height = 0;
  std::function<void(Canvas&)> draw;
};

/// The marks that occur, with their names, in lines of at most this width.
Picture legendOf(const MarkCounts& counts, double width);

}  // namespace cohort
