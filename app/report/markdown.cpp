// GitHub Flavored Markdown.
#include <fmt/core.h>

#include "app/report/document.hpp"
#include "core/base/text.hpp"

namespace cohort {
namespace {

std::string escaped(std::string_view text) {
  std::string out;
  for (size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const auto isWord = [&](size_t at) {
      return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at]));
    };
    const bool special = std::string_view("\\`*[]<>|&#~!$@").find(c) != std::string_view::npos ||
                         (c == '_' && !(isWord(i - 1) && isWord(i + 1))) ||
                         (i == 0 && (c == '-' || c == '+' || c == '='));
    if (special) out += '\\';
    out += c == '\n' || c == '\r' ? ' ' : c;
  }
  return out;
}

/// Longer than any run of backticks in the text.
std::string fenceFor(std::string_view text, size_t shortest) {
  std::string fence(shortest, '`');
  while (text.find(fence) != std::string_view::npos) fence += '`';
  return fence;
}

std::string codeBlock(const std::string& text) {
  const std::string fence = fenceFor(text, 3);
  return fence + "\n" + text + (text.ends_with('\n') ? "" : "\n") + fence + "\n";
}

std::string cellText(const std::string& text, Tone tone) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    // In a table, a backslash before the bar's own would undo it.
    if (tone != Tone::Code || line.empty() || line.find_first_of("`\\\r") != std::string_view::npos) {
      lines.push_back(escaped(line));
    } else {
      lines.push_back("`" + replaceAll(std::string(line), "|", "\\|") + "`");
    }
  }
  return join(lines, "<br>");
}

struct MarkdownWriter {
  std::string operator()(const Heading& heading) const {
    return std::string(heading.level, '#') + " " + escaped(heading.text) + "\n";
  }
  std::string operator()(const Paragraph& paragraph) const {
    if (paragraph.tone == Tone::Code) return codeBlock(paragraph.text);
    return (paragraph.tone == Tone::Warning ? "> " : "") + escaped(paragraph.text) + "\n";
  }
  std::string operator()(const Tiles& tiles) const {
    std::string out;
    for (const Tiles::Tile& tile : tiles.tiles)
      out += fmt::format("- **{}** {}\n", escaped(tile.value), escaped(tile.label));
    return out;
  }
  std::string operator()(const Table& table) const {
    std::string out = "|";
    std::string rule = "\n|";
    for (const auto& [title, tone] : table.columns) {
      out += " " + escaped(title) + " |";
      rule += tone == Tone::Number ? "--:|" : "---|";
    }
    out += rule + "\n";
    for (const auto& row : table.rows) {
      for (size_t i = 0; i < row.size(); ++i) out += "| " + cellText(row[i].text, table.columns[i].tone) + " ";
      out += "|\n";
    }
    return out;
  }
  std::string operator()(const Figure& figure) const { return figure.asText.empty() ? "" : codeBlock(figure.asText); }
  std::string operator()(const Listing& listing) const {
    std::string text;
    for (const Listing::Line& line : listing.lines)
      text +=
          fmt::format("{:>5} {:<12}{}\n", line.number, line.mark == Mark::Absent ? "" : nameOf(line.mark), line.text);
    return codeBlock(text);
  }
};

}  // namespace

std::string asMarkdown(const Document& document) {
  std::string out = "# " + escaped(document.title) + "\n";
  for (const Block& block : document.blocks)
    if (const std::string text = std::visit(MarkdownWriter{}, block); !text.empty()) out += "\n" + text;
  return out;
}

}  // namespace cohort
