#include "app/report/canvas.hpp"

#include <algorithm>
#include <numeric>

namespace cohort {
namespace {

constexpr std::array<std::array<uint32_t, 2>, inkCount> colours{{{0xffffff, 0x181b20},
                                                                 {0xf4f6f8, 0x22262d},
                                                                 {0xd9dee4, 0x383e48},
                                                                 {0x1c2430, 0xe4e8ee},
                                                                 {0x626d7b, 0x98a2b0},
                                                                 {0x0072b2, 0x56b4e9},
                                                                 {0x00875f, 0x2fc79b},
                                                                 {0xd55e00, 0xf07f2e},
                                                                 {0xa87400, 0xe6c042},
                                                                 {0xa8508a, 0xd993bb}}};

/// Worst first.
constexpr std::array barOrder{Mark::Fails,       Mark::Expected, Mark::Error, Mark::NoRuns,
                              Mark::Unknown,     Mark::Vacuous,  Mark::Holds, Mark::Covered,
                              Mark::Unreachable, Mark::Pending,  Mark::Absent};

/// What needs attention is a solid block, so that it also stands out without colour.
bool isSolid(Mark mark) {
  return mark == Mark::Fails || mark == Mark::Error || mark == Mark::Unknown || mark == Mark::NoRuns;
}

}  // namespace

uint32_t colourOf(Ink ink, bool dark) { return colours[static_cast<size_t>(ink)][dark]; }

Ink inkOf(Mark mark) {
  constexpr std::array<Ink, markNames.size()> inks{Ink::Good,    Ink::Bad,   Ink::Caution, Ink::Accent,
                                                   Ink::Muted,   Ink::Doubt, Ink::Text,    Ink::Bad,
                                                   Ink::Caution, Ink::Line,  Ink::Line};
  return inks[static_cast<size_t>(mark)];
}

double widthOf(std::string_view text, int size, bool mono) {
  double ems = 0;
  for (const char c : text) {
    const bool isNarrow = std::string_view(" .,:;!|()[]ijlftr'").find(c) != std::string_view::npos;
    const double proportional = isNarrow                                       ? 0.39
                                : c == 'm' || c == 'w' || c == '<' || c == '%' ? 0.95
                                : c >= 'A' && c <= 'Z'                         ? 0.71
                                                                               : 0.64;
    if ((c & 0xc0) != 0x80) ems += mono ? 0.61 : proportional;
  }
  return ems * size;
}

void Canvas::mark(Box box, Mark mark) {
  const Point c = box.centre();
  if (mark == Mark::Absent) return line({c.x - 3, c.y}, {c.x + 3, c.y});
  fill(box.inset(1, 1), inkOf(mark), isSolid(mark) ? 1 : mark == Mark::Pending ? 0.35 : 0.15, 3);
  const Ink ink = isSolid(mark) ? Ink::Paper : inkOf(mark);
  switch (mark) {
    case Mark::Holds: return stroke({{c.x - 4, c.y}, {c.x - 1, c.y + 3}, {c.x + 4, c.y - 3.5}}, ink, 1.6, false);
    case Mark::Fails:
    case Mark::Expected:
      line({c.x - 3.5, c.y - 3.5}, {c.x + 3.5, c.y + 3.5}, ink, 1.8);
      return line({c.x - 3.5, c.y + 3.5}, {c.x + 3.5, c.y - 3.5}, ink, 1.8);
    case Mark::Vacuous:
    case Mark::NoRuns: line({c.x - 4.5, c.y + 4.5}, {c.x + 4.5, c.y - 4.5}, ink, 1.3); [[fallthrough]];
    case Mark::Unreachable: return circle(c, 3.6, ink, 1, 1.3);
    case Mark::Covered: return circle(c, 3.6, ink, 1, 0);
    case Mark::Pending: return circle(c, 1.3, Ink::Muted, 1, 0);
    default: return text(box, mark == Mark::Error ? "!" : "?", {ink, Align::Centre, 12, true});
  }
}

void Canvas::frame(Box box, Ink ink, double width) {
  stroke({{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}, {box.x, box.y}},
         ink, width, false);
}

void Canvas::bar(Box box, const MarkCounts& counts) {
  const auto total = static_cast<double>(std::accumulate(counts.begin(), counts.end(), size_t{0}));
  double x = box.x;
  for (const Mark mark : barOrder) {
    const size_t count = counts[static_cast<size_t>(mark)];
    if (!count || x >= box.right()) continue;
    // One failure among thousands still has to show.
    const double width = std::min(std::max(2.0, box.width * static_cast<double>(count) / total), box.right() - x);
    fill({x, box.y, width, box.height}, inkOf(mark), isSolid(mark) ? 1 : 0.45);
    x += width;
  }
}

Picture legendOf(const MarkCounts& counts, double width) {
  constexpr double lineHeight = 22;
  std::vector<std::pair<Point, Mark>> entries;
  Point at;
  for (const Mark mark : barOrder) {
    if (!counts[static_cast<size_t>(mark)]) continue;
    const double needed = 34 + widthOf(nameOf(mark), 11);
    if (at.x > 0 && at.x + needed > width) at = {0, at.y + lineHeight};
    entries.emplace_back(at, mark);
    at.x += needed;
  }
  return {width, at.y + lineHeight, [entries](Canvas& canvas) {
            for (const auto& [corner, mark] : entries) {
              canvas.mark({corner.x, corner.y + 2, 20, 18}, mark);
              canvas.text({corner.x + 24, corner.y, widthOf(nameOf(mark), 11) + 10, lineHeight}, nameOf(mark),
                          {Ink::Muted, Align::Left, 11});
            }
          }};
}

}  // namespace cohort
