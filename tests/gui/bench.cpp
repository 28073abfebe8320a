// gui_bench PROJECT [--goals]: times each action of the window on a project that has been run twice.
#include <fmt/core.h>

#include "driver.hpp"

namespace cohort {
namespace {

void measure(const Arguments& design) {
  Driver driver;
  const TemporaryFolder out;
  fmt::print("{:<26}{:>9}{:>9}{:>15}\n", "milliseconds", "elapsed", "CPU", "longest freeze");
  const auto time = [](const std::string& name, const std::function<void()>& action) {
    const double start = secondsNow();
    const std::clock_t ticks = std::clock();
    double last = start;
    double longest = 0;
    const auto beat = [&] { longest = std::max(longest, secondsNow() - std::exchange(last, secondsNow())); };
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, beat);
    pulse.start(1);
    action();
    beat();
    fmt::print("{:<26}{:>9.0f}{:>9.0f}{:>15.0f}\n", name, 1e3 * (secondsNow() - start),
               1e3 * static_cast<double>(std::clock() - ticks) / CLOCKS_PER_SEC, 1e3 * longest);
    std::fflush(stdout);
  };
  time("open", [&] {
    driver.window.open(design);
    Driver::settle();
  });
  if (!driver.session.results() || driver.session.results()->uncheckedCount())
    throw std::runtime_error("check the project first");
  const QPoint value = driver.find("filter", {" leaves "});
  const QPoint cell = driver.find("matrix", {design.goalRows ? "covered in" : "fails in"});
  time("filter", [&] { driver.clickAt("filter", value); });
  time("clear the filter", [&] { driver.click("clearFilter"); });
  time("select, with its trace", [&] { driver.clickAt("matrix", cell, true); });
  time("group", [&] { driver.choose("groupBy", driver.get<QComboBox>("groupBy")->itemText(1)); });
  time("unfold variants", [&] { driver.click("foldVariants"); });
  time("unfold properties", [&] { driver.click("foldProperties"); });
  time("filter, unfolded", [&] { driver.clickAt("filter", value); });
  time("clear, unfolded", [&] { driver.click("clearFilter"); });
  time("scroll a page", [&] {
    driver.get<QAbstractScrollArea>("matrix")->horizontalScrollBar()->triggerAction(QScrollBar::SliderPageStepAdd);
    Driver::settle();
  });
  time("find properties", [&] { Driver::type(driver.get("findProperties"), "1"); });
  for (const char* tab : {"Rules", "Trade-offs", "Heat Map", "Source", "History"})
    time(tab, [&] { driver.showTab(tab); });
  driver.showTab("Matrix");
  time("edit the project", [&] { driver.command("edit"); });
  driver.get("projectDialog")->close();
  time("dark theme", [&] { driver.command("Dark"); });
  for (size_t format = 0; format < reportFormats.size(); ++format)
    time("export " + std::string(reportFormats[format].name), [&] {
      driver.session.exportReport(static_cast<ReportFormat>(format), out.file("report"));
      Driver::settle();
    });
  if (!design.goalRows) time("run, nothing changed", [&] { driver.command("run"); });
  fmt::print("{}\n", driver.textOf("status"));
}

}  // namespace
}  // namespace cohort

int main(int argc, char** argv) try {
  if (argc < 2) throw std::runtime_error("usage: gui_bench PROJECT [--goals]");
  const cohort::PrivateApplication application;
  cohort::measure({.inputs = {argv[1]}, .goalRows = argc > 2});
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
