#pragma once
#include "app/report/report.hpp"

namespace cohort {

/// Writes a report in any format, the PDF included. Needs a QGuiApplication, but no display and not its thread.
void writeReport(const Results& results, Store& store, ReportFormat format, const std::string& path,
                 const StopFlag& stop);

}  // namespace cohort
