#include <filesystem>
#include <future>

#include "core/base/process.hpp"
#include "driver.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

struct Files : testing::Test {
  Files() {
    QSettings().clear();
    makeFolders(folder);
    for (const std::string name : {"fifo.sv", "cohort.json"})
      write(name, readFile(SOURCE_ROOT "/examples/fifo/" + name));
  }
  [[nodiscard]] std::string path(const std::string& name) const { return folder + "/" + name; }
  void write(const std::string& name, const std::string& text) const { writeFile(path(name), text); }
  void edit(const std::string& name, const std::string& from, const std::string& to) const {
    const std::string text = readFile(path(name));
    ASSERT_TRUE(mentions(text, from));
    write(name, replaceAll(text, from, to));
  }
  [[nodiscard]] ProcessResult cohort(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM",
                                         executableFolder() + "/cohort"});
    return runProcess(arguments, folder, Budget().slice(300));
  }

  TemporaryFolder root;
  std::string folder = root.file("my désign");
};

struct Window : Files, Driver {
  [[nodiscard]] size_t cells(Mark mark) const {
    size_t count = 0;
    for (const Matrix::Row& row : session.matrix().rows) count += row.counts[static_cast<size_t>(mark)];
    return count;
  }
  [[nodiscard]] std::string selected() const {
    const Cell cell = session.selection().value_or(Cell{});
    return session.matrix().rows[cell.row].name + " " + session.matrix().label(cell.variant);
  }
  void awaitStale() const {
    waitFor([&] { return session.results()->staleCount() > 0; });
    settle();
  }
  [[nodiscard]] QWidget* valuesOf(int row) const { return get<QTableWidget>("parameters")->cellWidget(row, 2); }
  void repairTheFifo() const { edit("fifo.sv", "SAFE_WRAP &&", "1'b1 &&"); }
};

TEST_F(Window, OpenRunFilterInspectEditRerunCompareExport) {
  answering(path("cohort.json"), [&] { command("open"); });
  EXPECT_TRUE(mentions(textOf("status"), "20 variants"));
  EXPECT_FALSE(isFolder(path(".cohort"))) << "looking writes nothing";
  press(Qt::Key_F5);
  EXPECT_EQ(cells(Mark::Fails), 6U);
  EXPECT_EQ(textOf("filterTotal"), "14 of 20 pass");

  clickOn("filter", {"DEPTH = 3 leaves 4 variants", "2 pass, 2 fail"});
  EXPECT_EQ(textOf("filterTotal"), "2 of 4 pass");
  showTab("Rules");
  EXPECT_EQ(textOf("rules"), "data_intact | fails | 2 | !SAFE_WRAP\n");
  showTab("Matrix");
  clickOn("matrix", {"data_intact", "fails in 2 variants"}, true);
  EXPECT_EQ(selected(), "data_intact DEPTH=3, WIDTH=1, SAFE_WRAP=0");
  for (const char* part :
       {"fails in step", "fifo.sv:54", "data_intact: assert", "(DEPTH == 3 || DEPTH >= 5) && !SAFE_WRAP"})
    EXPECT_TRUE(mentions(textOf("details"), part));

  EXPECT_TRUE(mentions(textOf("story"),
                       "With SAFE_WRAP=1 it holds: given the same inputs, that neighbour first differs in step"));
  type(get("findSignals"), "count");
  choose("radix", "hexadecimal");
  clickOn("waveform", {"count, ", "0x1 in step"});
  EXPECT_THROW((void)find("waveform", {"data_out"}), std::runtime_error);
  answering(path("t.vcd"), [&] { get<QAction>("saveVcd")->trigger(); });
  answering(path("t_bench.sv"), [&] { get<QAction>("saveBench")->trigger(); });
  settle();
  EXPECT_TRUE(mentions(readFile(path("t.vcd")), " data_out $end"));
  EXPECT_TRUE(mentions(readFile(path("t_bench.sv")), "module cohort_bench"));
  follow("SAFE_WRAP=1");
  EXPECT_EQ(selected(), "data_intact DEPTH=3, WIDTH=1, SAFE_WRAP=1");
  EXPECT_TRUE(mentions(textOf("details"), "Certified invariant"));
  EXPECT_TRUE(mentions(textOf("details"), "count"));
  follow("fifo.sv:54");
  EXPECT_TRUE(get("code")->isVisible());
  EXPECT_EQ(get<QPlainTextEdit>("code")->textCursor().blockNumber(), 53);
  click("clearFilter");

  repairTheFifo();
  awaitStale();
  EXPECT_EQ(textOf("bannerText"), "The results of 20 variants are stale: fifo.sv has changed.");
  click("bannerButton");
  EXPECT_EQ(cells(Mark::Fails), 0U);
  EXPECT_EQ(textOf("bannerText"), "");
  command("run");

  showTab("History");
  EXPECT_EQ(textOf("comparison"), "From run 2 to run 3: no verdict changed.");
  clickRow("runs", 2, Qt::ControlModifier);
  EXPECT_EQ(textOf("comparison"), "From run 1 to run 3: 6 verdicts changed, none for the worse. Edited: fifo.sv.");
  EXPECT_EQ(textOf("changes"), "data_intact | fails | holds | 6 | (DEPTH == 3 || DEPTH >= 5) && !SAFE_WRAP\n");
  clickRow("runs", 2);
  click("visitRun");
  EXPECT_EQ(cells(Mark::Fails), 6U);
  click("bannerButton");

  for (const ReportFormatInfo& format : reportFormats) {
    const std::string file = path("report" + std::string(format.extension));
    answering(file, [&] { command(("export-" + std::string(format.name)).c_str()); });
    EXPECT_TRUE(
        mentions(format.name == "pdf" ? runProcess({"pdftotext", file, "-"}).output : readFile(file), "data_intact"));
  }
}

TEST_F(Window, ThePlotsAreLinkedToTheSelection) {
  edit("cohort.json", "\"parameters\"", R"("costs": {"bits": "DEPTH * WIDTH"}, "parameters")");
  open(folder);
  command("run");
  showTab("Trade-offs");
  EXPECT_EQ(textOf("answer"), "14 of 20 variants meet all 3 requirements.");
  EXPECT_EQ(textOf("front"), "3 | 2 | 2 | DEPTH == 2 && WIDTH == 1\n");
  clickOn("tradeOffs", {"bits 12, 2 requirements met"});
  EXPECT_EQ(selected(), "data_intact DEPTH=6, WIDTH=2, SAFE_WRAP=0");
  clickRow("requirements", static_cast<int>(session.matrix().rowNamed("data_intact").value_or(0)));
  EXPECT_EQ(textOf("filterTotal"), "20 of 20 pass");
  click("requireAll");
  showTab("Heat Map");
  clickOn("heatMap", {"SAFE_WRAP = 0", "DEPTH = 5", "2 of 2 variants fail"}, true);
  EXPECT_EQ(textOf("filterTotal"), "0 of 2 pass");
  showTab("Trade-offs");
  EXPECT_TRUE(mentions(textOf("answer"), "none meets data_intact"));
  choose("judge", "By the selected property");
  showTab("Matrix");
  clickOn("matrix", {"fills_up", "covered"});
  EXPECT_EQ(textOf("filterTotal"), "2 of 2 pass");
}

TEST_F(Window, TheMatrixFoldsGroupsAndFollowsKeys) {
  open(folder);
  clickOn("filter", {"WIDTH = 2"});
  command("runSelection");
  EXPECT_EQ(cells(Mark::Pending), 40U);
  command("clearValues");
  command("run");
  clickOn("matrix", {"no_overflow\npointers_meet", "holds in 14 variants"});
  choose("groupBy", "Group by DEPTH");
  clickOn("matrix", {"data_intact", "holds in 4 variants", "DEPTH = 4"});
  click("foldVariants");
  clickOn("matrix", {"data_intact", "fails in 1 variant", "DEPTH = 5", "WIDTH = 1"});
  press(Qt::Key_Right);
  EXPECT_EQ(selected(), "data_intact DEPTH=5, WIDTH=1, SAFE_WRAP=1");
  press(Qt::Key_Down);
  EXPECT_TRUE(selected().starts_with("no_overflow"));
  type(get("findProperties"), "fills");
  EXPECT_THROW((void)find("matrix", {"data_intact"}), std::runtime_error);

  for (uint32_t variant = 0; variant < 20; ++variant) {
    if (session.matrix().resultAt(0, variant)->origin != Origin::Duplicate) continue;
    session.select({0, variant});
    settle();
    EXPECT_TRUE(mentions(textOf("details"), "First settled in the variant with "));
  }
}

TEST_F(Window, ANewProjectReadsTheParametersAndAnEditKeepsTheRest) {
  std::filesystem::remove(path("cohort.json"));
  answering(path("fifo.sv"), [&] { command("new"); });
  ASSERT_EQ(get<QTableWidget>("parameters")->rowCount(), 3);
  type(valuesOf(0), "2..5");
  type(valuesOf(2), "0, 1");
  EXPECT_EQ(textOf("variantCount"), "8 variants");
  type(get("constraints"), "DEPHT > 2");
  EXPECT_TRUE(mentions(textOf("variantCount"), "did you mean 'DEPTH'"));
  click("saveProject");
  EXPECT_FALSE(isFile(path("cohort.json")));
  type(get("constraints"), "DEPTH > 2 || SAFE_WRAP");
  EXPECT_EQ(textOf("variantCount"), "7 variants of 8 combinations");
  click("saveProject");
  EXPECT_TRUE(mentions(textOf("status"), "7 variants"));

  const std::string saved =
      "\xEF\xBB\xBF{\r\n  // mine\r\n  \"model\": {\"sources\": [\"fifo.sv\"]},\r\n  \"parameters\": {\"DEPTH\": [2]}, "
      "/* too */\r\n  \"expect_failures\": {\"data_intact\": true}\r\n}";
  write("cohort.json", saved);
  command("edit");
  type(valuesOf(0), "2, 3");
  click("saveProject");
  EXPECT_EQ(readFile(path("cohort.json")), replaceAll(saved, "[2]", "[2, 3]"));
  EXPECT_TRUE(mentions(textOf("status"), "2 variants"));
}

TEST_F(Window, ErrorsLinkToTheirLine) {
  write(
      "a.sv",
      "module top #(parameter W = 1) (input a);\nalways @* p: assert (a || !a);\nif (W == 2) absent u();\nendmodule\n");
  write("cohort.json", "{\"model\": {\"sources\": [\"a.sv\"]},\n\"parametres\": {\"W\": [1, 2]}}");
  open(folder);
  EXPECT_TRUE(mentions(textOf("bannerText"), "cohort.json:2: unknown key"));
  click("bannerButton");
  EXPECT_TRUE(get<QPlainTextEdit>("code")->textCursor().block().text().contains("parametres"));
  edit("cohort.json", "parametres", "parameters");
  waitFor([&] { return session.results() != nullptr; });
  command("run");
  EXPECT_TRUE(mentions(textOf("problems"), "a.sv:3 | Module `absent'"));
  clickRow("problems", 0);
  EXPECT_TRUE(get<QPlainTextEdit>("code")->textCursor().block().text().contains("absent"));
}

TEST_F(Window, RerunsOnSavingAndStops) {
  open(folder);
  command("run");
  command("rerunOnSave");
  repairTheFifo();
  waitFor([&] { return cells(Mark::Fails) == 0; });
  settle();
  command("rerunOnSave");

  // No run of fewer than 2^40 steps ends this search.
  write("fifo.sv",
        "module fifo #(parameter DEPTH = 1, WIDTH = 1, SAFE_WRAP = 1) (input clk); reg [39:0] n = 0; always @(posedge "
        "clk) n <= n + 1; always @* p: assert (~n); endmodule");
  awaitStale();
  get<QAction>("run")->trigger();
  waitFor([&] { return session.results()->runs.size() == 3; });
  EXPECT_TRUE(session.isRunning());
  EXPECT_TRUE(mentions(textOf("status"), "of 20 variants"));
  command("stop");
  EXPECT_FALSE(session.isRunning());
  EXPECT_EQ(session.fault(), "");
}

TEST_F(Window, SharesAStoreWithTwoCommandLines) {
  open(folder);
  const auto check = [&](const char* where) {
    return std::async(std::launch::async, [this, where] { return cohort({"check", "--where", where}); });
  };
  EXPECT_EQ(check("DEPTH == 2").get().status, 0);
  waitFor([&] { return session.results()->uncheckedCount() == 16; });
  EXPECT_EQ(session.results()->staleCount(), 0U) << "the working directory is no part of a design";
  auto first = check("DEPTH <= 4");
  auto second = check("DEPTH >= 4");
  command("run");
  for (auto* other : {&first, &second}) {
    const ProcessResult result = other->get();
    EXPECT_EQ(result.status, 1) << result.output;
  }
  waitFor([&] { return session.results()->runs.size() == 4 && !session.results()->uncheckedCount(); });
  EXPECT_EQ(session.fault(), "");
  EXPECT_EQ(cells(Mark::Fails), 6U);
  EXPECT_EQ(cells(Mark::Holds), 54U);
}

TEST_F(Window, NamesStayText) {
  write("a.aag", "aag 2 1 1 0 0 1\n2\n4 2\n4\nb0 <img src=x>&amp;\n");
  window.open({.inputs = {path("a.aag")}, .store = path("s.db")});
  settle();
  command("run");
  clickOn("matrix", {"<img src=x>", "fails"});
  EXPECT_TRUE(mentions(textOf("details"), "<img src=x>&amp;"));
}

TEST_F(Window, ALassoIsALoop) {
  write("a.sv", "module top(input clk, go); reg done = 0; always @(posedge clk) done <= done | go; endmodule");
  write("cohort.json", R"({"model": {"sources": ["a.sv"]}, "properties": {"ends": {"ltl": "F done"}}})");
  open(folder);
  command("run");
  clickOn("matrix", {"ends", "fails"}, true);
  EXPECT_TRUE(mentions(textOf("story"), "for ever"));
}

TEST_F(Window, ACProgramHasPathsGoalsAndASuite) {
  if (!isFile(executableFolder() + "/cohort-clang")) GTEST_SKIP() << "built without Clang";
  write("p.c",
        "#include <assert.h>\nint __VERIFIER_nondet_int(void);\nint main(void) {\n  int x = __VERIFIER_nondet_int();\n "
        " if (x > 5) {\n    if (x < 3) x = 0;\n    assert(x != 7);\n  }\n  return 0;\n}\n");
  write("cohort.json", R"({"model": {"sources": ["p.c"]}})");
  open(folder);
  command("run");
  clickOn("matrix", {"fails"}, true);
  EXPECT_TRUE(mentions(textOf("path"), "x > 5 is true"));
  clickRow("path", 0);
  EXPECT_EQ(get<QPlainTextEdit>("code")->textCursor().blockNumber(), 3);
  EXPECT_TRUE(mentions(cohort({"report", "--format", "md"}).output, "x > 5 is true"));

  command("generate");
  click("startGeneration");
  EXPECT_EQ(session.results()->kind, RunKind::Tests);
  EXPECT_EQ(cells(Mark::Unreachable), 1U);
  showTab("Matrix");
  clickOn("matrix", {"covered"}, true);
  EXPECT_TRUE(mentions(textOf("path"), "p.c:4"));
  makeFolders(path("suite"));
  answering(path("suite"), [&] { command("exportSuite"); });
  EXPECT_TRUE(isFile(path("suite/metadata.xml")));
  answering(path("r.html"), [&] { command("export-html"); });
  EXPECT_TRUE(mentions(readFile(path("r.html")), "if (x &lt; 3) x = 0;</td><td>1 covered, 1 unreachable"));
}

TEST_F(Window, ANewCProjectOffersItsFeatures) {
  if (!isFile(executableFolder() + "/cohort-clang")) GTEST_SKIP() << "built without Clang";
  write("p.c", "int main(void) {\n#ifdef FAST\n  return 1;\n#endif\n}\n");
  const std::string existing = readFile(path("cohort.json"));
  answering(path("p.c"), [&] { command("new"); });
  EXPECT_EQ(textOf("variantCount"), "2 variants");
  click("saveProject");
  EXPECT_TRUE(mentions(readFile(path("cohort-2.json")), R"("FAST": {"define": [null, 1]})"));
  EXPECT_EQ(readFile(path("cohort.json")), existing);
}

TEST_F(Window, HardwareGetsTestBenches) {
  open(folder);
  command("generate");
  choose("goals", "covers");
  click("startGeneration");
  EXPECT_EQ(cells(Mark::Covered), 20U);
  EXPECT_EQ(textOf("bannerText"), "");
  EXPECT_EQ(textOf("filterTotal"), "20 of 20 settled");
  makeFolders(path("suite"));
  answering(path("suite"), [&] { command("exportSuite"); });
  EXPECT_FALSE(QDir(qs(path("suite"))).entryList({"*.sv"}).isEmpty());
}

using Start = Files;

TEST_F(Start, RemembersProjectsAndLayout) {
  {
    Driver first({700, 500});
    EXPECT_EQ(first.get<QListWidget>("examples")->item(0)->text(), "fifo");
    first.open(folder);
    first.get("filterDock")->close();
    first.command("Dark");
    first.window.close();
  }
  Driver second{QSize()};
  EXPECT_TRUE(isDark());
  second.clickRow("recent", 0);
  EXPECT_TRUE(mentions(second.textOf("status"), "20 variants"));
  EXPECT_FALSE(second.get("filterDock")->isVisible());
  EXPECT_TRUE(second.get("detailsDock")->isVisible());
}

TEST_F(Start, TheCommandLinePrintsWithoutADisplayAndWithoutLinkingQt) {
  EXPECT_EQ(cohort({"check"}).status, 1);
  EXPECT_EQ(cohort({"report", "--format", "pdf", "-o", "r.pdf"}).output, "Wrote r.pdf\n");
  EXPECT_TRUE(mentions(runProcess({"pdftotext", path("r.pdf"), "-"}).output, "first difference"));
  EXPECT_TRUE(mentions(cohort({"gui"}).output, "there is no display"));
  EXPECT_EQ(runProcess({"ldd", executableFolder() + "/cohort"}).output.find("Qt"), std::string::npos);
}

}  // namespace
}  // namespace cohort

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const cohort::PrivateApplication application;
  return RUN_ALL_TESTS();
}
