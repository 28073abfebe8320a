#pragma once
#include "app/report/document.hpp"
#include "app/runner/results.hpp"

namespace cohort {

enum class ReportFormat : uint8_t { Html, Pdf, Markdown, Csv, Json, Junit };

struct ReportFormatInfo {
  std::string_view name;
  std::string_view extension;
  std::string_view title;
};
inline constexpr std::array<ReportFormatInfo, 6> reportFormats{{{"html", ".html", "HTML page"},
                                                                {"pdf", ".pdf", "PDF"},
                                                                {"md", ".md", "Markdown"},
                                                                {"csv", ".csv", "CSV"},
                                                                {"json", ".json", "JSON"},
                                                                {"junit", ".xml", "JUnit XML"}}};

/// A line of a PDF, in the units of its text; figures are drawn smaller.
inline constexpr double pageWidth = 760;
inline constexpr double figureScaleOnPaper = 0.75;

/// For HTML, PDF or Markdown. It refers to the results. Traces are derived again, as by `inspect`.
Document composeReport(const Results& results, Store& store, ReportFormat format, const StopFlag& stop);

/// In any format but PDF.
std::string reportText(const Results& results, Store& store, ReportFormat format, const StopFlag& stop);

}  // namespace cohort
