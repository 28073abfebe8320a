// Colours, icons, and the canvas that figures are painted on.
#pragma once
#include "app/gui/qt.hpp"
#include "app/report/canvas.hpp"

namespace cohort {

inline QString qs(std::string_view text) { return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())); }
/// For rich text, which tooltips and many labels take any text for.
inline QString asRichText(std::string_view text) { return qs(text).toHtmlEscaped().replace('\n', "<br>"); }
inline QString asTooltip(std::string_view text) { return "<p style='white-space:pre'>" + asRichText(text) + "</p>"; }

enum class Theme : uint8_t { System, Light, Dark };
void applyTheme(Theme theme);
bool isDark();
QColor colour(Ink ink);
QFont codeFont();

class PainterCanvas final : public Canvas {
 public:
  /// For paper, it is light and draws no bitmaps.
  explicit PainterCanvas(QPainter& painter, bool forPaper = false);

  using Canvas::fill;
  void fill(Box box, Ink ink, double opacity, double radius) override;
  void stroke(const std::vector<Point>& points, Ink ink, double width, bool dashed) override;
  void circle(Point centre, double radius, Ink ink, double opacity, double ring) override;
  void text(Box box, std::string_view text, const TextStyle& style) override;
  void mark(Box box, Mark mark) override;

  [[nodiscard]] QColor colourFor(Ink ink, double opacity = 1) const;
  static QFont fontFor(const TextStyle& style);

 private:
  QPainter& painter_;
  bool forPaper_;
  std::map<std::tuple<Mark, double, double>, QPixmap> marks_;
};

enum class Glyph : uint8_t { Application, New, Open, Edit, Run, RunSome, Stop, Export, Tests };
/// Painted when needed, so sharp at any scale and right in either theme.
QIcon iconOf(Glyph glyph);
QIcon iconOf(Mark mark);

}  // namespace cohort
