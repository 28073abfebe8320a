#pragma once
#include "app/gui/session.hpp"

namespace cohort {

using PathHandler = std::function<void(const QString& path)>;

/// These open beside the running window and delete themselves. `saved` gets the path of the project file.
/// Throws InputError if the file cannot be read as a project.
void showProjectEditor(QWidget* parent, const std::string& path, const PathHandler& saved);
/// `design` has the sources, and whatever else is known.
void showNewProject(QWidget* parent, const Project& design, const PathHandler& saved);

void showRunSettings(QWidget* parent, RunOptions& options);
void showTestGeneration(QWidget* parent, Session& session);
void loadRunSettings(RunOptions& options);

/// The examples and the recent projects, listed anew whenever it is shown.
QWidget* makeStartPage(QAction* create, QAction* browse, const PathHandler& open);
QStringList recentProjects();
void noteRecentProject(const QString& path);

}  // namespace cohort
