// A report apart from its format. All text in it is plain text.
#pragma once
#include <variant>

#include "app/report/canvas.hpp"

namespace cohort {

enum class Tone : uint8_t { Plain, Code, Number, Muted, Warning };

struct Heading {
  std::string text;
  int level = 2;
};

struct Paragraph {
  std::string text;
  Tone tone = Tone::Plain;
};

/// A few large numbers.
struct Tiles {
  struct Tile {
    std::string value;
    std::string label;
    Ink ink = Ink::Text;
  };
  std::vector<Tile> tiles;
};

struct Table {
  struct Column {
    std::string title;
    Tone tone = Tone::Plain;
  };
  struct Cell {
    std::string text;  // may have several lines
    Picture icon;      // before the text; it adds nothing that the row's text does not say
  };
  std::vector<Column> columns;
  std::vector<std::vector<Cell>> rows;
};

struct Figure {
  Picture picture;
  std::string title;
  std::string asText;  // for formats without pictures, which leave the figure out if this is empty
  Picture pinned;      // its left edge, to keep in view where it scrolls
};

/// Source code, with a mark beside some lines.
struct Listing {
  struct Line {
    unsigned number;
    std::string text;
    Mark mark = Mark::Absent;
    std::string note;
  };
  std::vector<Line> lines;
};

using Block = std::variant<Heading, Paragraph, Tiles, Table, Figure, Listing>;

struct Document {
  std::string title;
  std::vector<Block> blocks;
};

/// One file, without scripts or references to others.
std::string asHtml(const Document& document);
std::string asMarkdown(const Document& document);

/// For HTML and XML. Bytes that neither may hold become U+FFFD.
std::string escapedXml(std::string_view text);

}  // namespace cohort
