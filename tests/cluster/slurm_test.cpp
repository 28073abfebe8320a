// These run against the real Slurm that the script with_slurm starts, and against no other.
#include <csignal>

#include "tests/faults/faults.hpp"

namespace cohort {
namespace {

struct Slurm : Faults {
  void SetUp() override {
    if (!std::getenv("COHORT_TEST_SLURM")) GTEST_SKIP() << "run this under tests/cluster/with_slurm";
  }
  static std::string queue() { return runProcess({"squeue", "--noheader", "--array", "--format=%i"}).output; }
  void expectTidy() const {
    EXPECT_TRUE(eventually([] { return queue().empty(); })) << queue();
    for (const auto& entry : std::filesystem::directory_iterator(folder + "/.cohort"))
      EXPECT_EQ(entry.path().filename(), "store.db");
  }
  /// Shard 2 hangs in Yosys for as long as the file "hold" exists.
  [[nodiscard]] Words holdingShardTwo() const {
    write("hold", "");
    return withYosys(R"(if [ "$SLURM_ARRAY_TASK_ID" = 2 ] && [ -e "$HERE/hold" ]; then
      echo "$SLURM_JOB_ID" >"$HERE/id"; mv "$HERE/id" "$HERE/held"; exec sleep 600; fi; exec "$REAL" "$@")");
  }
  [[nodiscard]] bool onlyShardTwoIsLeft() const { return isFile(folder + "/held") && words(queue()).size() == 1; }
};

TEST_F(Slurm, GivesTheVerdictsOfALocalRunAndIsSeededByTheLast) {
  const CheckResult first = check({"--slurm", "3", "-D", "NOTE='a b'; $(c) %j"});
  EXPECT_EQ(first.status, 1);
  EXPECT_EQ(first.verdicts, truth) << first.output;
  EXPECT_TRUE(mentions(first.output, "Submitted 3 shards as Slurm job"));
  setVariants(14);
  const CheckResult second = check({"--slurm", "2", "--jobs", "2", "-D", "NOTE='a b'; $(c) %j"});
  EXPECT_EQ(second.verdicts, truth) << second.output;
  EXPECT_EQ(countOf(second.origins, "cached"), 24U);
  EXPECT_EQ(countOf(check().origins, "cached"), 28U);
  expectTidy();
}

TEST_F(Slurm, SubmitsALostShardAgain) {
  const Words yosys = holdingShardTwo();
  Background process(command(yosys, {"check", "--slurm", "3"}), folder);
  ASSERT_TRUE(eventually([&] { return onlyShardTwoIsLeft(); })) << process.output();
  EXPECT_TRUE(eventually([&] { return mentions(process.output(), "8 of 12 variants"); })) << process.output();
  std::filesystem::remove(folder + "/hold");
  runProcess({"scancel", "--full", "--signal=KILL", std::string(words(queue()).at(0))});
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 1);
  EXPECT_TRUE(mentions(result.output, "Lost shard 2; submitted again"));
  const CheckResult after = check({}, yosys);
  EXPECT_EQ(after.verdicts, truth);
  EXPECT_EQ(countOf(after.origins, "cached"), truth.size());
  expectTidy();
}

TEST_F(Slurm, GivesUpOnAShardThatIsAlwaysLostAndKeepsTheOthers) {
  const Words yosys =
      withYosys(R"([ "$SLURM_ARRAY_TASK_ID" != 2 ] || [ "$1" = -V ] || kill -KILL $PPID; exec "$REAL" "$@")");
  const CheckResult result = check({"--slurm", "2"}, yosys);
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(mentions(result.output, "shard 2 of 2 was lost 3 times"));
  EXPECT_EQ(countOf(check({}, yosys).origins, "cached"), 12U);
  expectTidy();
}

TEST_F(Slurm, CtrlCCancelsTheJobsAndKeepsWhatWasFound) {
  const Words yosys = holdingShardTwo();
  Background process(command(yosys, {"check", "--slurm", "3"}), folder);
  ASSERT_TRUE(eventually([&] { return onlyShardTwoIsLeft(); })) << process.output();
  process.signal(SIGINT);
  EXPECT_NE(process.wait().status, 0);
  EXPECT_EQ(queue(), "");
  EXPECT_EQ(process.leftovers(), "");
  EXPECT_EQ(countOf(check({}, yosys).origins, "cached"), 16U);
  expectTidy();
}

TEST_F(Slurm, CtrlCCancelsJobsThatAreStillWaiting) {
  Background process(command({}, {"check", "--slurm", "40", "--sbatch=--partition=closed"}), folder);
  ASSERT_TRUE(eventually([&] { return words(queue()).size() == 12; })) << process.output();
  process.signal(SIGINT);
  const ProcessResult result = process.wait();
  EXPECT_EQ(result.status, 3);
  EXPECT_TRUE(mentions(result.output, "Stopped with 12 variants unchecked"));
  expectTidy();
}

TEST_F(Slurm, RefusalsNameTheirCause) {
  EXPECT_TRUE(mentions(check({"--slurm", "2", "--sbatch=--partition=absent"}).output, "invalid partition"));
  EXPECT_TRUE(mentions(check({"--slurm", "2", "--sbatch=--export=ALL,YOSYS=gone"}).output, "YOSYS is set to 'gone'"));
  EXPECT_TRUE(mentions(check({"--slurm", "2", "-P", "LSAT=1"}).output, "has no parameter 'LSAT'"));
  expectTidy();
}

}  // namespace
}  // namespace cohort
