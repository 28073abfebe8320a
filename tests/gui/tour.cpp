// gui_tour EXAMPLES OUT: takes the screenshots of the manual. It checks and edits the examples, so give it a copy.
#include "core/base/process.hpp"
#include "driver.hpp"

namespace cohort {
namespace {

void tour(const std::string& examples, const std::string& out) {
  Driver driver({1360, 820});
  const auto shoot = [&](const std::string& name, QWidget* widget = nullptr) {
    Driver::settle();
    const QImage image = (widget ? widget : &driver.window)->grab().toImage();
    if (!image.save(qs(out + "/" + name + ".png"), nullptr, 0)) throw std::runtime_error("cannot write to " + out);
  };
  // Opening it again clears the time that the run took, which depends on the machine.
  const auto check = [&](const std::string& name) {
    driver.open(examples + "/" + name);
    driver.command("run");
    driver.open(examples + "/" + name);
  };
  shoot("start");
  check("router");
  driver.clickOn("matrix", {"full_rate", "fails in"});
  driver.choose("judge", "By the selected property");
  shoot("matrix");
  driver.choose("judge", "By all requirements");
  driver.showTab("Trade-offs");
  shoot("trade-offs");
  driver.command("edit");
  shoot("project", driver.get("projectDialog"));
  driver.get("projectDialog")->close();

  check("airspace");
  driver.command("Dark");
  driver.clickOn("matrix", {"spec.separated_managed"});
  driver.showTab("Heat Map");
  driver.choose("heatJudge", "By the selected property");
  shoot("heat-map");
  driver.command("Light");
  driver.choose("heatJudge", "By all requirements");
  driver.showTab("Rules");
  shoot("rules");

  check("fifo");
  driver.click("foldVariants");
  driver.clickOn("matrix", {"data_intact", "fails in"}, true);
  shoot("trace");
  driver.get("traceDock")->close();
  const std::string source = examples + "/fifo/fifo.sv";
  writeFile(source, replaceAll(readFile(source), "SAFE_WRAP &&", "WIDTH == 1 &&"));
  driver.command("run");
  driver.showTab("History");
  driver.clickRow("changes", 0);
  shoot("history");

  if (!isFile(executableFolder() + "/cohort-clang")) return;
  driver.open(examples + "/radio");
  driver.command("generate");
  driver.click("startGeneration");
  driver.clickOn("matrix", {"covered in"}, true);
  driver.showTab("Source");
  shoot("coverage");
}

}  // namespace
}  // namespace cohort

int main(int argc, char** argv) try {
  if (argc != 3) throw std::runtime_error("usage: gui_tour EXAMPLES OUT");
  const cohort::PrivateApplication application;
  cohort::tour(argv[1], argv[2]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}
