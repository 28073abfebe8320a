// What the window says about the session as a whole.
#pragma once
#include "app/gui/panel.hpp"

namespace cohort {

/// Appears when something is at fault, results are stale, or an older run is shown, and offers the way out.
QWidget* makeBanner(Session& session, QAction* rerunOnSave);

/// Counts and notices; during a run, its progress. Always the share of each kind of reuse.
void fillStatusBar(QStatusBar* bar, Session& session);

}  // namespace cohort
