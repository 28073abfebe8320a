#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "app/report/document.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

constexpr std::string_view styleSheet = R"(
*{box-sizing:border-box}
body{margin:0;background:var(--k0);color:var(--k3);font:14px/1.5 system-ui,"Segoe UI",Helvetica,Arial,sans-serif}
nav{position:sticky;top:0;z-index:1;display:flex;gap:20px;overflow-x:auto;white-space:nowrap;padding:10px max(24px,50% - 560px);background:var(--k1);border-bottom:1px solid var(--k2)}
nav a{color:var(--k4);text-decoration:none}nav a:hover{color:var(--k5)}
main{max-width:1168px;margin:auto;padding:8px 24px 60px}
h1{font-size:28px;margin:22px 0 0}
h2{font-size:19px;margin:38px 0 8px;padding-bottom:4px;border-bottom:1px solid var(--k2);scroll-margin-top:54px}
h3{font-size:15px;margin:24px 0 4px}
h1,h3,p,td{overflow-wrap:anywhere}p{margin:6px 0;white-space:pre-wrap}
.code,.listing,.m{font-family:ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}.code,.listing{font-size:12.5px}
.muted{color:var(--k4)}.number{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}
.warning{padding:8px 12px;border-left:3px solid var(--k8);background:var(--k1)}
.tiles{display:flex;flex-wrap:wrap;gap:10px;margin:16px 0}
.tiles div{flex:1;min-width:120px;padding:10px 14px;border-radius:8px;background:var(--k1);color:var(--k4)}
.tiles b{display:block;font-size:24px}
table{border-collapse:collapse;width:100%;margin:8px 0}
th{text-align:left;font-size:12px;font-weight:600;color:var(--k4)}
th,td{padding:5px 14px 5px 0;vertical-align:baseline;border-bottom:1px solid var(--k2)}
td{white-space:pre-wrap}td:first-child{min-width:6em;overflow-wrap:break-word}td svg{vertical-align:middle;margin-right:6px}
.listing td{border:0;padding:0 10px 0 0;min-width:0;tab-size:4}.listing td:nth-child(3){width:100%}
.listing td:not(:nth-child(3)){white-space:nowrap;color:var(--k4);text-align:right}
figure{display:grid;margin:10px 0;overflow-x:auto}figure svg{grid-area:1/1}figure svg+svg{position:sticky;left:0}
polyline{fill:none;stroke-linejoin:round;stroke-linecap:round}text{dominant-baseline:central;white-space:pre}
@media print{nav{display:none}figure{break-inside:avoid}figure svg{max-width:100%;height:auto}figure svg+svg{display:none}}
)";

std::string paletteOf(bool dark) {
  std::string css = dark ? ":root{color-scheme:dark;" : ":root{";
  for (size_t i = 0; i < inkCount; ++i) css += fmt::format("--k{}:#{:06x};", i, colourOf(static_cast<Ink>(i), dark));
  return css + "}";
}

class SvgCanvas final : public Canvas {
 public:
  std::string definitions;

  std::string svgOf(const Picture& picture, std::string_view title) {
    out_ = fmt::format(
        R"(<svg width="{0:g}" height="{1:g}" viewBox="0 0 {0:g} {1:g}" {2}>)", picture.width, picture.height,
        title.empty() ? R"(aria-hidden="true")" : R"(role="img" aria-label=")" + escapedXml(title) + '"');
    picture.draw(*this);
    return out_ + "</svg>";
  }

  void fill(Box box, Ink ink, double opacity, double radius) override {
    out_ += fmt::format(
        R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx="{:g}" class="f{}" opacity="{:.2g}"/>)", box.x, box.y,
        std::max(0.0, box.width), std::max(0.0, box.height), radius, static_cast<int>(ink), opacity);
  }
  void stroke(const std::vector<Point>& points, Ink ink, double width, bool dashed) override {
    out_ += R"(<polyline points=")";
    for (const Point& point : points) out_ += fmt::format("{:g},{:g} ", point.x, point.y);
    out_ += fmt::format(R"(" class="s{}" stroke-width="{:g}"{}/>)", static_cast<int>(ink), width,
                        dashed ? R"( stroke-dasharray="4 4")" : "");
  }
  void circle(Point centre, double radius, Ink ink, double opacity, double ring) override {
    out_ += fmt::format(R"(<circle cx="{:g}" cy="{:g}" r="{:.2g}" opacity="{:.2g}" class="{}{}"{}/>)", centre.x,
                        centre.y, radius, opacity, ring > 0 ? 's' : 'f', static_cast<int>(ink),
                        ring > 0 ? fmt::format(R"( fill="none" stroke-width="{:g}")", ring) : "");
  }
  void text(Box box, std::string_view text, const TextStyle& style) override {
    std::string_view kept = text;
    if (widthOf(text, style.size, style.mono) > box.width + 3) {
      kept = text.substr(0, static_cast<size_t>(std::max(0.0, box.width / 3)));
      while (!kept.empty() && (widthOf(kept, style.size, style.mono) + style.size > box.width ||
                               (kept.size() < text.size() && (text[kept.size()] & 0xc0) == 0x80)))
        kept.remove_suffix(1);
    }
    const double x = style.align == Align::Left ? box.x : style.align == Align::Right ? box.right() : box.centre().x;
    const char* anchor = style.align == Align::Left    ? ""
                         : style.align == Align::Right ? R"( text-anchor="end")"
                                                       : R"( text-anchor="middle")";
    out_ += fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{}" class="f{}{}"{}{}>{}{}</text>)", x, box.centre().y,
                        style.size, static_cast<int>(style.ink), style.mono ? " m" : "", anchor,
                        style.bold ? R"( font-weight="600")" : "", escapedXml(kept),
                        kept.size() < text.size() ? "…<title>" + escapedXml(text) + "</title>" : "");
  }
  void mark(Box box, Mark mark) override {
    const auto [symbol, isNew] = symbols_.try_emplace({mark, box.width, box.height}, symbols_.size());
    if (isNew) {
      out_.swap(definitions);
      out_ += fmt::format(R"(<g id="m{}">)", symbol->second);
      Canvas::mark({0, 0, box.width, box.height}, mark);
      out_ += "</g>";
      out_.swap(definitions);
    }
    out_ += fmt::format(R"(<use href="#m{}" x="{:g}" y="{:g}"/>)", symbol->second, box.x, box.y);
  }

 private:
  std::string out_;
  std::map<std::tuple<Mark, double, double>, size_t> symbols_;
};

std::string_view classOf(Tone tone) {
  constexpr std::array<std::string_view, 5> classes{"", R"( class="code")", R"( class="number")", R"( class="muted")",
                                                    R"( class="warning")"};
  return classes[static_cast<size_t>(tone)];
}

struct HtmlWriter {
  std::string body;
  std::string links;
  size_t sections = 0;
  SvgCanvas svg;

  void operator()(const Heading& heading) {
    const std::string text = escapedXml(heading.text);
    if (heading.level == 2) links += fmt::format(R"(<a href="#s{}">{}</a>)", ++sections, text);
    body += fmt::format("<h{0}{1}>{2}</h{0}>\n", heading.level,
                        heading.level == 2 ? fmt::format(R"( id="s{}")", sections) : "", text);
  }
  void operator()(const Paragraph& paragraph) {
    body += fmt::format("<p{}>{}</p>\n", classOf(paragraph.tone), escapedXml(paragraph.text));
  }
  void operator()(const Tiles& tiles) {
    body += R"(<div class="tiles">)";
    for (const auto& [value, label, ink] : tiles.tiles)
      body += fmt::format(R"-(<div><b style="color:var(--k{})">{}</b>{}</div>)-", static_cast<int>(ink),
                          escapedXml(value), escapedXml(label));
    body += "</div>\n";
  }
  void operator()(const Table& table) {
    body += "<table><tr>";
    for (const auto& [title, tone] : table.columns)
      body += fmt::format("<th{}>{}</th>", tone == Tone::Number ? classOf(tone) : "", escapedXml(title));
    for (const auto& row : table.rows) {
      body += "</tr>\n<tr>";
      for (size_t i = 0; i < row.size(); ++i)
        body += fmt::format("<td{}>{}{}</td>", classOf(table.columns[i].tone),
                            row[i].icon.draw ? svg.svgOf(row[i].icon, "") : "", escapedXml(row[i].text));
    }
    body += "</tr></table>\n";
  }
  void operator()(const Figure& figure) {
    body += "<figure>" + svg.svgOf(figure.picture, figure.title);
    body += (figure.pinned.draw ? svg.svgOf(figure.pinned, "") : "") + "</figure>\n";
  }
  void operator()(const Listing& listing) {
    body += R"(<table class="listing">)";
    for (const Listing::Line& line : listing.lines) {
      const bool marked = line.mark != Mark::Absent;
      const Picture symbol{20, 18, [&](Canvas& canvas) { canvas.mark({0, 0, 20, 18}, line.mark); }};
      body += fmt::format(
          "<tr{}><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
          marked ? fmt::format(R"( style="background:#{:06x}1c")", colourOf(inkOf(line.mark), false)) : "", line.number,
          marked ? svg.svgOf(symbol, nameOf(line.mark)) : "", escapedXml(line.text), escapedXml(line.note));
    }
    body += "</table>\n";
  }
};

/// How many bytes the UTF-8 character at the start takes, or 0 if XML has no such character.
size_t characterLength(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' || lead == '\n' || lead == '\t';
  const size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  uint32_t code = lead & (0x7fU >> length);
  for (size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xc0) != 0x80) return 0;
    code = code << 6 | (text[i] & 0x3f);
  }
  const uint32_t lowest = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  const bool excluded = (code >= 0xd800 && code < 0xe000) || code == 0xfffe || code == 0xffff || code > 0x10ffff;
  return code < lowest || excluded ? 0 : length;
}

}  // namespace

std::string escapedXml(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const size_t length = characterLength(text);
    const size_t special = std::string_view("&<>\"'").find(text[0]);
    constexpr std::array entities{"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    out += !length ? "\xEF\xBF\xBD" : special < entities.size() ? entities[special] : text.substr(0, length);
    text.remove_prefix(std::max<size_t>(1, length));
  }
  return out;
}

std::string asHtml(const Document& document) {
  HtmlWriter writer;
  for (const Block& block : document.blocks) std::visit(writer, block);
  std::string css = paletteOf(false) + "@media screen and (prefers-color-scheme:dark){" + paletteOf(true) + "}";
  for (size_t i = 0; i < inkCount; ++i) css += fmt::format(".f{0}{{fill:var(--k{0})}}.s{0}{{stroke:var(--k{0})}}", i);
  return fmt::format(R"(<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0} · Cohort report</title><style>{1}{2}</style></head>
<body><svg width="0" height="0" style="position:absolute" aria-hidden="true"><defs>{3}</defs></svg>
<nav>{4}</nav><main><h1>{0}</h1>
{5}</main></body></html>
)",
                     escapedXml(document.title), css, styleSheet, writer.svg.definitions, writer.links, writer.body);
}

}  // namespace cohort
