// Cohort, or the Yosys under it, is killed, hangs or runs short of memory.
#include <unistd.h>

#include <csignal>

#include "core/base/hash.hpp"
#include "faults.hpp"
#include "storage/database.hpp"

namespace cohort {
namespace {

TEST_F(Faults, AKillAtAnyMomentKeepsWhatWasCommitted) {
  setVariants(250);
  // Slow enough that many commits fall within a run.
  const Words slow = withYosys(R"(sleep 0.25; exec "$REAL" "$@")");
  Random random;
  int64_t committed = 0;
  for (int round = 0; round < 10; ++round) {
    Background process(command(slow, {"check", "--jobs", "1"}), folder);
    usleep(random.below(round < 4 ? 20'000 : 700'000));
    process.signal(SIGKILL);
    process.wait();
    EXPECT_EQ(process.leftovers(), "");
    if (!isFile(storePath())) continue;
    Database store(storePath());
    EXPECT_EQ(store.run("SELECT integrity_check = 'ok' FROM pragma_integrity_check"), 1);
    if (!store.run("PRAGMA user_version")) continue;
    const int64_t now = store.run("SELECT count(*) FROM outcomes");
    EXPECT_GE(now, std::exchange(committed, now));
  }
  const CheckResult result = check({}, slow);
  EXPECT_EQ(result.verdicts, truth);
  EXPECT_EQ(countOf(result.origins, "cached"), 2U * committed);
}

TEST_F(Faults, EveryKindOfEndTakesAHangingYosysAndItsChildrenAlong) {
  for (const int signal : {SIGKILL, SIGINT, SIGTERM, SIGHUP}) {
    std::filesystem::remove(folder + "/started");
    Background process(
        command(withYosys(R"(sleep 600 & sleep 0.3; : >"$HERE/started"; wait)"), {"check", "--jobs", "1"}), folder);
    ASSERT_TRUE(eventually([&] { return isFile(folder + "/started"); })) << process.output();
    process.signal(signal);
    EXPECT_EQ(process.wait().status, signal == SIGKILL ? -SIGKILL : 3);
    EXPECT_EQ(process.leftovers(), "");
  }
}

TEST_F(Faults, AFaultyYosysIsAnErrorThatNamesTheCauseAndIsNotCached) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"kill -SEGV $$", "Yosys ended with signal 11 (Segmentation fault)"},
      {"echo no licence; exit 7", "Yosys ended with status 7: no licence"},
      {R"("$REAL" "$@"; truncate -s -9 design.il)", "Yosys wrote only part of its output"},
      {R"("$REAL" "$@"; sed -i '/^end$/q' design.il; sed -i /cohort_space/d design.il)", "Yosys wrote only part"}};
  for (const auto& [script, cause] : cases) {
    const ProcessResult result = run(withYosys(script), {"check", "--where", "LAST < 3"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, cause));
  }
  const Words flaky = withYosys(R"([ -e "$HERE/mended" ] || kill -SEGV $$; exec "$REAL" "$@")");
  EXPECT_EQ(run(flaky, {"check"}).status, 2);
  write("mended", "");
  EXPECT_EQ(run(flaky, {"check"}).status, 1);
}

TEST_F(Faults, AHangingYosysTimesOutEvenWithItsOutputClosed) {
  for (const char* script : {"sleep 600", "exec >&- 2>&-; sleep 600"}) {
    const ProcessResult result = run(withYosys(script), {"check", "--tool-timeout", "0.2"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, "Yosys did not finish within 0.2 s"));
  }
}

TEST_F(Faults, ACrashOnOneVariantCostsOnlyThatOne) {
  const ProcessResult result =
      run(withYosys(R"sh(! grep -q 'LAST(7)' wrapper.sv || kill -ABRT $$; exec "$REAL" "$@")sh"), {"check"});
  EXPECT_TRUE(mentions(result.output, "(Aborted)\n  in LAST=7\n"));
  EXPECT_TRUE(mentions(result.output, "22 pairs"));
}

TEST_F(Faults, AYosysThatOutgrowsTheMemoryLimitIsStopped) {
  write("top.sv",
        "module top #(parameter LAST = 1) (input a);\nfor (genvar i = 0; i < 3000; i++) begin : g\n"
        "for (genvar j = 0; j < 3000; j++) begin : h wire w = a; end end\nalways @* p: assert (a); endmodule\n");
  const ProcessResult result = run({}, {"check", "--where", "LAST == 1", "--memory", "256"});
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(mentions(result.output, "Yosys ran out of memory at 256 MB"));
}

TEST_F(Faults, APropertyThatExhaustsItsMemoryIsUnknown) {
  write("a.sv",
        "module top(input clk); reg [63:0] x = 1; always @(posedge clk) x <= x * 64'd6364136223846793005 + 1;\n"
        "always @* hard: assert (x != 64'd1234567); reg t = 0; always @(posedge clk) t <= !t;\n"
        "always @* easy: assert (!t); endmodule\n");
  const CheckResult result = check({"a.sv", "--memory", "1", "--timeout", "3000"});
  EXPECT_EQ(result.verdicts, (Cells{{"hard", "unknown"}, {"easy", "fails"}}));
  EXPECT_TRUE(mentions(result.output, "memory limit of 1 MB"));
}

TEST_F(Faults, ASourceSavedDuringARunCountsFromTheNextRun) {
  write("next.sv", replaceAll(design, "n <= 5", "n <= 50"));
  const Words saving = withYosys(R"(cp "$HERE/next.sv" "$HERE/top.sv"; exec "$REAL" "$@")");
  const ProcessResult during = run(saving, {"check"});
  EXPECT_EQ(during.status, 1);
  EXPECT_EQ(run(saving, {"check"}).status, 0);
  write("top.sv", design);
  const ProcessResult back = run(saving, {"check"});
  EXPECT_TRUE(mentions(back.output, "24 cached"));
  EXPECT_EQ(back.output.substr(0, back.output.find("Answers")),
            during.output.substr(during.output.find("property"), back.output.find("Answers")));
}

}  // namespace
}  // namespace cohort
