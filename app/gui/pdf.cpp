// Lays a document out on A4 pages, in units of which `pageWidth` fill a line.
#include "app/gui/pdf.hpp"

#include <QBuffer>
#include <numeric>

#include "app/gui/look.hpp"
#include "app/report/wording.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr double pageHeight = 1090;
constexpr double footerHeight = 30;
constexpr double gutter = 14;

class PageWriter {
 public:
  PageWriter(QPdfWriter& file, std::string title)
      : file_(file), painter_(&file), canvas_(painter_, true), title_(std::move(title)) {
    painter_.scale(file.width() / pageWidth, file.width() / pageWidth);
    footer();
    y_ += write({0, 0, pageWidth, 0}, title_, {Ink::Text, Align::Left, 26, true}) + 4;
  }

  /// `following` is the height of what must stay on the same page as a heading.
  void operator()(const Heading& heading, double following) {
    const bool major = heading.level == 2;
    need(60 + following);
    y_ += y_ > 0 ? (major ? 22 : 14) : 0;
    y_ += write({0, y_, pageWidth, 0}, heading.text, {Ink::Text, Align::Left, major ? 17 : 13, true}) + 4;
    if (major) canvas_.line({0, y_}, {pageWidth, y_});
    y_ += major ? 8 : 0;
  }
  void operator()(const Heading& heading) { (*this)(heading, 0); }

  void operator()(const Paragraph& paragraph) {
    const double inset = paragraph.tone == Tone::Warning ? 10 : 0;
    const double height = heightOf(paragraph.text, pageWidth - inset, styleOf(paragraph.tone));
    need(height);
    if (inset > 0) canvas_.fill({0, y_, 3, height}, Ink::Caution);
    y_ += write({inset, y_, pageWidth - inset, 0}, paragraph.text, styleOf(paragraph.tone)) + 6;
  }

  void operator()(const Tiles& tiles) {
    const size_t perLine = tiles.tiles.size() > 7 ? (tiles.tiles.size() + 1) / 2 : tiles.tiles.size();
    const double width = (pageWidth + 8) / static_cast<double>(perLine);
    for (size_t i = 0; i < tiles.tiles.size(); ++i) {
      if (i && i % perLine == 0) y_ += 62;
      const Box box{width * static_cast<double>(i % perLine), y_, width - 8, 54};
      canvas_.fill(box, Ink::Panel, 1, 6);
      canvas_.text({box.x + 9, box.y + 6, box.width - 12, 24}, tiles.tiles[i].value,
                   {tiles.tiles[i].ink, Align::Left, 18, true});
      canvas_.text({box.x + 9, box.y + 31, box.width - 12, 16}, tiles.tiles[i].label, {Ink::Muted, Align::Left, 11});
    }
    y_ += 64;
  }

  void operator()(const Table& table) {
    const std::vector<double> widths = widthsOf(table);
    std::vector<Table::Cell> titles;
    for (const Table::Column& column : table.columns) titles.push_back({column.title});
    bool needsTitles = true;
    for (const auto& cells : rowsFitting(table, widths.back())) {
      double height = 0;
      for (size_t i = 0; i < cells.size(); ++i)
        height =
            std::max(height, heightOf(cells[i].text, widths[i] - indentOf(cells[i]), styleOf(table.columns[i].tone)));
      if (need(height + (needsTitles ? 32 : 8)) || needsTitles) row(table, titles, widths, true);
      needsTitles = false;
      row(table, cells, widths, false);
    }
    y_ += 10;
  }

  void operator()(const Figure& figure) {
    const Picture& picture = figure.picture;
    const double scale = scaleOf(picture);
    need(picture.height * scale);
    painter_.save();
    painter_.translate(0, y_);
    painter_.scale(scale, scale);
    painter_.setClipRect(QRectF(0, 0, picture.width, picture.height));
    picture.draw(canvas_);
    painter_.restore();
    y_ += picture.height * scale + 8;
  }

  void operator()(const Listing& listing) {
    constexpr double height = 14;
    for (const Listing::Line& line : listing.lines) {
      need(height);
      const bool marked = line.mark != Mark::Absent;
      if (marked) canvas_.fill({0, y_, pageWidth, height}, inkOf(line.mark), 0.11);
      if (marked) canvas_.mark({38, y_, 18, height}, line.mark);
      canvas_.text({0, y_, 34, height}, std::to_string(line.number), {Ink::Muted, Align::Right, 9, false, true});
      const double note = line.note.empty() ? 0 : widthOf(line.note, 9) + 8;
      canvas_.text({62, y_, pageWidth - 62 - note, height}, line.text + " ", {Ink::Text, Align::Left, 10, false, true});
      canvas_.text({pageWidth - note - 4, y_, note, height}, line.note, {Ink::Muted, Align::Right, 9});
      y_ += height;
    }
  }

  static double scaleOf(const Picture& picture) {
    return std::min(
        {figureScaleOnPaper, pageWidth / picture.width, (pageHeight - footerHeight - 130) / picture.height});
  }

 private:
  static TextStyle styleOf(Tone tone) {
    return {tone == Tone::Muted ? Ink::Muted : Ink::Text, tone == Tone::Number ? Align::Right : Align::Left,
            tone == Tone::Code ? 10 : 11, false, tone == Tone::Code};
  }
  static double indentOf(const Table::Cell& cell) { return cell.icon.draw ? cell.icon.width + 4 : 0; }
  static QTextOption wrapping(Align align) {
    QTextOption option(align == Align::Right ? Qt::AlignRight : Qt::AlignLeft);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    return option;
  }
  QSizeF sizeOf(const std::string& text, double width, const TextStyle& style) {
    painter_.setFont(PainterCanvas::fontFor(style));
    return painter_.boundingRect(QRectF(0, 0, width, 1e6), qs(text), wrapping(style.align)).size();
  }
  double heightOf(const std::string& text, double width, const TextStyle& style) {
    return sizeOf(text, width, style).height();
  }
  /// Returns the height that it took.
  double write(Box box, const std::string& text, const TextStyle& style) {
    const double height = heightOf(text, box.width, style);
    painter_.setPen(canvas_.colourFor(style.ink));
    painter_.drawText(QRectF(box.x, box.y, box.width, height), qs(text), wrapping(style.align));
    return height;
  }

  /// Wraps the rules in the last column, and continues one that would not fit a page in a further row.
  static std::vector<std::vector<Table::Cell>> rowsFitting(const Table& table, double lastWidth) {
    constexpr size_t linesToARow = 70;
    if (table.columns.back().tone != Tone::Code) return table.rows;
    std::vector<std::vector<Table::Cell>> rows;
    for (const auto& cells : table.rows) {
      const std::string text = wrapped(cells.back().text, static_cast<size_t>(std::max(20.0, lastWidth / 6.03)));
      const std::vector<std::string_view> lines = split(text, '\n');
      rows.emplace_back(cells).back().text.clear();
      for (size_t i = 0; i < lines.size(); ++i) {
        if (i && i % linesToARow == 0) rows.emplace_back(cells.size());
        rows.back().back().text.append(i % linesToARow ? "\n" : "").append(lines[i]);
      }
    }
    return rows;
  }

  /// Narrow columns get what they need, and the wide ones share the rest.
  std::vector<double> widthsOf(const Table& table) {
    std::vector<double> widths;
    for (size_t i = 0; i < table.columns.size(); ++i) {
      double width = sizeOf(table.columns[i].title, 1e6, {Ink::Text, Align::Left, 10, true}).width();
      for (const auto& cells : table.rows)
        width =
            std::max(width, sizeOf(cells[i].text, 1e6, styleOf(table.columns[i].tone)).width() + indentOf(cells[i]));
      widths.push_back(width + 2);
    }
    const double room = pageWidth - gutter * static_cast<double>(widths.size() - 1);
    while (std::accumulate(widths.begin(), widths.end(), 0.0) > room) {
      double& widest = *std::max_element(widths.begin(), widths.end());
      widest = std::min(widest - 4, room);
    }
    widths.back() += room - std::accumulate(widths.begin(), widths.end(), 0.0);
    return widths;
  }

  void row(const Table& table, const std::vector<Table::Cell>& cells, const std::vector<double>& widths, bool isTitle) {
    double height = 0;
    double x = 0;
    for (size_t i = 0; i < cells.size(); x += widths[i++] + gutter) {
      TextStyle style = styleOf(table.columns[i].tone);
      if (isTitle) style = {Ink::Muted, style.align, 10, true};
      const double indent = indentOf(cells[i]);
      height = std::max(height, write({x + indent, y_ + 4, widths[i] - indent, 0}, cells[i].text, style));
      if (indent == 0) continue;
      painter_.translate(x, y_ + 1.5);
      cells[i].icon.draw(canvas_);
      painter_.translate(-x, -y_ - 1.5);
    }
    y_ += height + 8;
    canvas_.line({0, y_}, {pageWidth, y_}, Ink::Line, 0.6);
  }

  void footer() {
    canvas_.text({0, pageHeight - 14, pageWidth - 60, 14}, title_ + " · Cohort report", {Ink::Muted, Align::Left, 9});
    canvas_.text({pageWidth - 60, pageHeight - 14, 60, 14}, std::to_string(++page_), {Ink::Muted, Align::Right, 9});
  }
  /// Returns whether it took a new page.
  bool need(double height) {
    if (y_ == 0 || y_ + height <= pageHeight - footerHeight) return false;
    file_.newPage();
    footer();
    y_ = 0;
    return true;
  }

  QPdfWriter& file_;
  QPainter painter_;
  PainterCanvas canvas_;
  std::string title_;
  double y_ = 0;
  int page_ = 0;
};

/// A heading stays with the first real figure of its section, or else with a few lines.
double heightFollowing(std::span<const Block> rest) {
  double height = 0;
  for (const Block& block : rest) {
    const auto* figure = std::get_if<Figure>(&block);
    if (figure && !figure->title.empty()) return height + figure->picture.height * PageWriter::scaleOf(figure->picture);
    if (const auto* heading = std::get_if<Heading>(&block); heading && (height > 0 || heading->level == 2)) break;
    if (std::holds_alternative<Table>(block)) break;
    height += 26;
  }
  return 70;
}

std::string asPdf(const Document& document) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  {
    QPdfWriter file(&buffer);
    file.setTitle(qs(document.title));
    file.setCreator("Cohort " COHORT_VERSION);
    file.setResolution(300);
    file.setPageLayout({QPageSize(QPageSize::A4), QPageLayout::Portrait, {13, 16, 13, 12}, QPageLayout::Millimeter});
    PageWriter writer(file, document.title);
    const std::span<const Block> blocks = document.blocks;
    for (size_t i = 0; i < blocks.size(); ++i) {
      const auto* heading = std::get_if<Heading>(&blocks[i]);
      heading ? writer(*heading, heightFollowing(blocks.subspan(i + 1))) : std::visit(writer, blocks[i]);
    }
  }
  return buffer.data().toStdString();
}

}  // namespace

void writeReport(const Results& results, Store& store, ReportFormat format, const std::string& path,
                 const StopFlag& stop) {
  writeFile(path, format == ReportFormat::Pdf ? asPdf(composeReport(results, store, format, stop))
                                              : reportText(results, store, format, stop));
}

}  // namespace cohort
