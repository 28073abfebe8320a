#include "app/report/coverage.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace cohort {
namespace {

// Which mark stands for a row over many variants, and which for many rows on one line.
constexpr std::array overVariants{Mark::Fails,  Mark::Covered, Mark::Expected, Mark::Error,   Mark::Unknown,
                                  Mark::NoRuns, Mark::Pending, Mark::Holds,    Mark::Vacuous, Mark::Unreachable};
constexpr std::array overRows{Mark::Fails,   Mark::Expected, Mark::Error, Mark::Unknown, Mark::NoRuns,
                              Mark::Pending, Mark::Vacuous,  Mark::Holds, Mark::Covered, Mark::Unreachable};

Mark firstPresent(const std::array<Mark, 10>& order, const MarkCounts& counts) {
  const auto* found =
      std::find_if(order.begin(), order.end(), [&](Mark mark) { return counts[static_cast<size_t>(mark)]; });
  return found == order.end() ? Mark::Absent : *found;
}

}  // namespace

Coverage coverageOf(const Matrix& matrix, const Indices& variants) {
  Coverage coverage;
  for (uint32_t row = 0; row < matrix.rows.size(); ++row)
    if (const SourcePosition& position = matrix.rows[row].position; position.line)
      coverage[position.file][position.line].rows.push_back(row);
  for (auto& [file, lines] : coverage) {
    for (auto& [number, line] : lines) {
      MarkCounts rows{};
      for (const uint32_t row : line.rows) {
        MarkCounts counts{};
        for (const uint32_t variant : variants) ++counts[static_cast<size_t>(matrix.at(row, variant))];
        ++rows[static_cast<size_t>(firstPresent(overVariants, counts))];
      }
      line.mark = firstPresent(overRows, rows);
      for (const Mark mark : overRows)
        if (const size_t count = rows[static_cast<size_t>(mark)])
          line.note += (line.note.empty() ? "" : ", ") + (line.rows.size() > 1 ? withCommas(count) + " " : "") +
                       std::string(nameOf(mark));
    }
  }
  return coverage;
}

Listing listingOf(const std::string& text, const std::map<unsigned, LineSummary>& lines) {
  Listing listing;
  for (const std::string_view line :
       split(std::string_view(text).substr(0, text.size() - text.ends_with('\n')), '\n')) {
    const auto number = static_cast<unsigned>(listing.lines.size() + 1);
    const auto found = lines.find(number);
    listing.lines.push_back({number, replaceAll(std::string(line), "\t", "    ")});
    if (found == lines.end()) continue;
    listing.lines.back().mark = found->second.mark;
    listing.lines.back().note = found->second.note;
  }
  return listing;
}

}  // namespace cohort
