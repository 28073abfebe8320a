// The views of the window. Each is known to the others only through the session and the inspector.
#pragma once
#include "app/gui/inspector.hpp"
#include "app/gui/panel.hpp"

namespace cohort {

Panel* makeFilterPanel(Session& session);
Panel* makeMatrixPanel(Session& session);
Panel* makeRulesPanel(Session& session);
Panel* makeTradeOffPanel(Session& session);
Panel* makeHeatMapPanel(Session& session);
Panel* makeSourcePanel(Session& session, Inspector& inspector);
Panel* makeHistoryPanel(Session& session);
Panel* makeProblemsPanel(Session& session);
Panel* makeCellPanel(Session& session, Inspector& inspector);
Panel* makeWavePanel(Session& session, Inspector& inspector);

/// Why the session has no cells to show; empty if it has.
std::string whyEmpty(const Session& session);

/// The file and line that an error message starts with, if there is such a file.
std::optional<SourcePosition> placeOf(const std::string& message, const Session& session);

}  // namespace cohort
