// cohort-gui [DESIGN...]. `cohort gui` and `cohort report` start it with the words of app/cli/design.hpp.
#include <fmt/core.h>

#include <csignal>

#include "app/cli/commands.hpp"
#include "app/gui/main_window.hpp"
#include "app/gui/pdf.hpp"
#include "app/report/wording.hpp"
#include "core/base/files.hpp"
#include "core/base/resources.hpp"

namespace cohort {
namespace {

StopFlag stopRequested = false;

int printPdf(const Arguments& design, const std::string& path, int& argc, char** argv) {
  qputenv("QT_QPA_PLATFORM", "offscreen");
  qputenv("QT_QPA_PLATFORMTHEME", "");
  // Qt's remarks on the missing desktop are of no use here.
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& text) {
    if (type == QtCriticalMsg || type == QtFatalMsg) fmt::print(stderr, "error: {}\n", text.toStdString());
  });
  const QApplication application(argc, argv);
  StoredResults stored(design);
  if (const std::string stale = stalenessOf(*stored.results); !stale.empty())
    fmt::print(stderr, "warning: {}\n", stale);
  writeReport(*stored.results, stored.store, ReportFormat::Pdf, path, stopRequested);
  fmt::print("Wrote {}\n", path);
  return statusAsExpected;
}

/// The one that is named, or is here, or was checked last into the store that is named.
std::optional<Arguments> designToOpen(const Arguments& design) {
  if (!design.inputs.empty() || isFile(design.projectFile())) return design;
  if (!isFile(design.storePath())) return std::nullopt;
  Store store(design.storePath());
  return recallDesign(design, store);
}

int run(int argc, char** argv) {
  Arguments design;
  std::string pdf;
  for (const std::string& word : std::vector<std::string>(argv + 1, argv + argc)) {
    if (word.starts_with("--pdf=")) {
      pdf = word.substr(word.find('=') + 1);
    } else if (word == "--goals" || word == "--allow-python") {
      (word == "--goals" ? design.goalRows : design.allowsPython) = true;
    } else if (!takeDesignWord(design, word)) {
      throw InputError("cohort-gui takes a project or source files; for options, see cohort gui --help");
    }
  }
  toolLimits().megabytes = defaultMegabytes();
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { stopRequested = true; });
  argc = 1;
  if (!pdf.empty()) return printPdf(design, pdf, argc, argv);
  if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
      qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
    throw InputError("there is no display; cohort report -o report.html shows the results without one");

  const QApplication application(argc, argv);
  // Qt takes the user's locale, in which C's conversions may expect a decimal comma.
  std::setlocale(LC_NUMERIC, "C");
  QApplication::setOrganizationName("cohort");
  QApplication::setApplicationName("cohort");
  QApplication::setDesktopFileName("cohort");
  MainWindow window;
  window.show();
  if (const auto chosen = designToOpen(design)) window.open(*chosen);
  QTimer interrupts;
  QObject::connect(&interrupts, &QTimer::timeout, &window,
                   [&] { stopRequested ? QApplication::closeAllWindows() : void(); });
  interrupts.start(200);
  return QApplication::exec();
}

}  // namespace
}  // namespace cohort

int main(int argc, char** argv) try { return cohort::run(argc, argv); } catch (const cohort::Interrupted&) {
  return cohort::statusUnknown;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return cohort::statusBadInput;
}
