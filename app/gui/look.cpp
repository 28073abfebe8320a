#include "app/gui/look.hpp"

#include <QIconEngine>

namespace cohort {
namespace {

bool dark = false;

QRectF rectOf(Box box) { return {box.x, box.y, box.width, box.height}; }

class DrawnIcon final : public QIconEngine {
 public:
  /// `draw` fills a square of 20.
  explicit DrawnIcon(std::function<void(QPainter&)> draw) : draw_(std::move(draw)) {}

  [[nodiscard]] QIconEngine* clone() const override { return new DrawnIcon(draw_); }
  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
    const double side = std::min(rect.width(), rect.height());
    painter->save();
    painter->translate(rect.x() + (rect.width() - side) / 2, rect.y() + (rect.height() - side) / 2);
    painter->scale(side / 20, side / 20);
    painter->setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
    draw_(*painter);
    painter->restore();
  }
  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap picture(size);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    paint(&painter, picture.rect(), mode, state);
    return picture;
  }

 private:
  std::function<void(QPainter&)> draw_;
};

void drawGlyph(QPainter& painter, Glyph glyph) {
  PainterCanvas canvas(painter, false);
  const auto outline = [&](const std::vector<Point>& points) { canvas.stroke(points, Ink::Text, 1.4, false); };
  const auto triangle = [&](double left, double top, double size) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour(Ink::Good));
    painter.drawPolygon(QPolygonF({{left, top}, {left + size * 0.88, top + size / 2}, {left, top + size}}));
  };
  switch (glyph) {
    case Glyph::Application:
      for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
          canvas.fill({1 + 6.3 * column, 1 + 6.3 * row, 5.3, 5.3},
                      row != 1 || !column ? Ink::Good
                      : column == 1       ? Ink::Line
                                          : Ink::Bad,
                      1, row == 1 && column == 2 ? 2.65 : 1.1);
      return;
    case Glyph::New:
      outline({{4, 2.5}, {12, 2.5}, {16, 6.5}, {16, 17.5}, {4, 17.5}, {4, 2.5}});
      outline({{10, 8}, {10, 14}});
      return outline({{7, 11}, {13, 11}});
    case Glyph::Open:
      return outline({{2.5, 8.5}, {17.5, 8.5}, {17.5, 16}, {2.5, 16}, {2.5, 4}, {8, 4}, {10, 6}, {16, 6}, {16, 8.5}});
    case Glyph::Edit:
      for (const Point knob : {Point{7, 5}, Point{13.5, 10}, Point{9, 15}}) {
        outline({{3, knob.y}, {17, knob.y}});
        canvas.circle(knob, 2.2, Ink::Text, 1, 0);
      }
      return;
    case Glyph::Run: return triangle(5, 3, 14);
    case Glyph::RunSome:
      outline({{1.5, 4}, {12.5, 4}, {8.3, 9}, {8.3, 14}, {5.7, 12.5}, {5.7, 9}, {1.5, 4}});
      return triangle(11, 8.5, 9.5);
    case Glyph::Stop: return canvas.fill({4, 4, 12, 12}, Ink::Bad, 1, 2);
    case Glyph::Tests:
      canvas.circle({10, 10}, 7, Ink::Text, 1, 1.4);
      return canvas.circle({10, 10}, 3, Ink::Accent, 1, 0);
    default:
      outline({{3.5, 11}, {3.5, 17}, {16.5, 17}, {16.5, 11}});
      outline({{10, 13}, {10, 3}});
      return outline({{6.5, 6.5}, {10, 3}, {13.5, 6.5}});
  }
}

QPalette paletteForTheme() {
  QPalette palette(colour(Ink::Panel), colour(Ink::Panel));
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colour(Ink::Text));
    palette.setColor(QPalette::Disabled, role, dark ? colour(Ink::Muted).darker(150) : colour(Ink::Muted).lighter(150));
  }
  for (const auto role : {QPalette::Base, QPalette::ToolTipBase, QPalette::HighlightedText})
    palette.setColor(role, colour(Ink::Paper));
  for (const auto role : {QPalette::Highlight, QPalette::Link}) palette.setColor(role, colour(Ink::Accent));
  palette.setColor(QPalette::AlternateBase, colour(Ink::Panel));
  palette.setColor(QPalette::Button, dark ? colour(Ink::Panel).lighter(125) : colour(Ink::Panel));
  palette.setColor(QPalette::PlaceholderText, colour(Ink::Muted));
  palette.setColor(QPalette::Mid, colour(Ink::Line));
  return palette;
}

constexpr const char* styleSheet = R"(
  QToolBar { border: 0; border-bottom: 1px solid %1; padding: 3px 6px; spacing: 2px; background: %2 }
  QToolBar QToolButton { padding: 4px 7px }
  QMainWindow::separator, QSplitter::handle { background: %1; width: 1px; height: 1px }
  QToolButton::menu-indicator { image: none }
  QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0 }
  QScrollBar { background: %3; border: 0 }
  QScrollBar:vertical { width: 12px }
  QScrollBar:horizontal { height: 12px }
  QScrollBar::handle { background: %1; border-radius: 4px; margin: 2px; min-width: 24px; min-height: 24px }
  QScrollBar::handle:vertical { min-width: 0 }
  QScrollBar::handle:horizontal { min-height: 0 }
  QScrollBar::handle:hover { background: %4 }
  QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0 }
  QScrollBar::add-page, QScrollBar::sub-page { background: none }
  QAbstractScrollArea::corner { background: %3; border: 0 }
  #dockTitle { border-bottom: 1px solid %1 }
  #dockTitle QLabel { font-weight: 600 }
  QTabWidget::pane { border: 0; border-top: 1px solid %1 }
  QTabBar::tab { padding: 7px 13px; border: 0; border-bottom: 2px solid transparent; color: %4; background: transparent }
  QTabBar::tab:selected { color: %6; border-bottom-color: %5 }
  QTabBar::tab:hover { color: %6 }
  QHeaderView::section { border: 0; border-bottom: 1px solid %1; padding: 5px 10px; color: %4; background: %3 }
  QStatusBar { border-top: 1px solid %1 }
  QStatusBar::item { border: 0 }
  QProgressBar { border: 0; border-radius: 3px; background: %1; max-height: 6px }
  QProgressBar::chunk { border-radius: 3px; background: %5 }
  QToolTip { border: 1px solid %1; padding: 4px; color: %6; background: %3 }
  #banner { background: %7; border-bottom: 1px solid %1 }
  #start { background: %3 }
  QLabel[muted="true"] { color: %4 }
)";

}  // namespace

bool isDark() { return dark; }
QColor colour(Ink ink) { return QColor::fromRgb(colourOf(ink, dark)); }

QFont codeFont() {
  static const QFont font = [] {
    QFont fixed = QFontDatabase::systemFont(QFontDatabase::FixedFont);
    fixed.setFamilies({fixed.family(), "DejaVu Sans Mono", "monospace"});
    fixed.setStyleHint(QFont::Monospace);
    fixed.setPixelSize(12);
    return fixed;
  }();
  return font;
}

void applyTheme(Theme theme) {
  static const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
  dark = theme == Theme::System ? systemIsDark : theme == Theme::Dark;
  if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
  QApplication::setPalette(paletteForTheme());
  const auto tint = [](Ink ink) {
    const QColor over = colour(ink);
    const QColor under = colour(Ink::Paper);
    const auto blend = [](int a, int b) { return (a + 5 * b) / 6; };
    return QColor(blend(over.red(), under.red()), blend(over.green(), under.green()), blend(over.blue(), under.blue()))
        .name();
  };
  qApp->setStyleSheet(QString(styleSheet)
                          .arg(colour(Ink::Line).name(), colour(Ink::Panel).name(), colour(Ink::Paper).name(),
                               colour(Ink::Muted).name(), colour(Ink::Accent).name(), colour(Ink::Text).name(),
                               tint(Ink::Caution)));
}

PainterCanvas::PainterCanvas(QPainter& painter, bool forPaper) : painter_(painter), forPaper_(forPaper) {
  painter.setRenderHint(QPainter::Antialiasing);
}

QColor PainterCanvas::colourFor(Ink ink, double opacity) const {
  QColor result = QColor::fromRgb(colourOf(ink, dark && !forPaper_));
  result.setAlphaF(static_cast<float>(opacity));
  return result;
}

QFont PainterCanvas::fontFor(const TextStyle& style) {
  QFont font = style.mono ? codeFont() : QApplication::font();
  font.setPixelSize(style.size);
  font.setStyleStrategy(QFont::PreferNoShaping);  // a ligature would hide "fifo" from a search of the PDF
  font.setWeight(style.bold ? QFont::DemiBold : QFont::Normal);
  return font;
}

void PainterCanvas::fill(Box box, Ink ink, double opacity, double radius) {
  if (radius == 0) return painter_.fillRect(rectOf(box), colourFor(ink, opacity));
  painter_.setPen(Qt::NoPen);
  painter_.setBrush(colourFor(ink, opacity));
  painter_.drawRoundedRect(rectOf(box), radius, radius);
}

void PainterCanvas::stroke(const std::vector<Point>& points, Ink ink, double width, bool dashed) {
  QPolygonF line;
  for (const Point& point : points) line.append({point.x, point.y});
  painter_.setPen(QPen(colourFor(ink), width, dashed ? Qt::DashLine : Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter_.drawPolyline(line);
}

void PainterCanvas::circle(Point centre, double radius, Ink ink, double opacity, double ring) {
  painter_.setPen(ring > 0 ? QPen(colourFor(ink, opacity), ring) : QPen(Qt::NoPen));
  painter_.setBrush(ring > 0 ? QBrush() : QBrush(colourFor(ink, opacity)));
  painter_.drawEllipse(QPointF(centre.x, centre.y), radius, radius);
}

void PainterCanvas::text(Box box, std::string_view text, const TextStyle& style) {
  painter_.setFont(fontFor(style));
  painter_.setPen(colourFor(style.ink));
  const QFontMetricsF metrics(painter_.font(), painter_.device());
  QString shown = qs(text);
  double width = metrics.horizontalAdvance(shown);
  if (width > box.width + 0.5) {
    shown = metrics.elidedText(
        shown,
        style.align == Align::Left && text.find(' ') == std::string_view::npos ? Qt::ElideMiddle : Qt::ElideRight,
        box.width);
    width = metrics.horizontalAdvance(shown);
  }
  const double x = box.x + (box.width - width) * static_cast<int>(style.align) / 2;
  painter_.drawText(QPointF(x, std::round(box.centre().y + (metrics.ascent() - metrics.descent()) / 2)), shown);
}

void PainterCanvas::mark(Box box, Mark mark) {
  if (forPaper_ || painter_.transform().isScaling()) return Canvas::mark(box, mark);
  QPixmap& picture = marks_[{mark, box.width, box.height}];
  if (picture.isNull()) {
    const double ratio = painter_.device()->devicePixelRatioF();
    picture = QPixmap(qCeil(box.width * ratio), qCeil(box.height * ratio));
    picture.setDevicePixelRatio(ratio);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    PainterCanvas(painter).Canvas::mark({0, 0, box.width, box.height}, mark);
  }
  painter_.drawPixmap(QPointF(box.x, box.y), picture);
}

QIcon iconOf(Glyph glyph) {
  return QIcon(new DrawnIcon([glyph](QPainter& painter) { drawGlyph(painter, glyph); }));
}

QIcon iconOf(Mark mark) {
  return QIcon(new DrawnIcon([mark](QPainter& painter) { PainterCanvas(painter).Canvas::mark({0, 0, 20, 20}, mark); }));
}

}  // namespace cohort
