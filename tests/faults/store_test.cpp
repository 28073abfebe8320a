// The store is full, read-only, damaged, too new or busy.
#include <unistd.h>

#include <list>

#include "core/base/hash.hpp"
#include "faults.hpp"
#include "storage/database.hpp"

namespace cohort {
namespace {

namespace fs = std::filesystem;

TEST_F(Faults, AFileSizeLimitAtAnyPointLosesNothingCommitted) {
  setVariants(60);
  ASSERT_EQ(check({"--where", "LAST < 4"}).status, 0);
  size_t refusals = 0;
  for (const int kilobytes : {1, 8, 33, 48, 64, 100, 200}) {
    const ProcessResult result = run({"prlimit", "--fsize=" + std::to_string(kilobytes << 10)}, {"check"});
    if (result.status == 1) continue;
    ++refusals;
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, "File too large") || mentions(result.output, "File size limit"))
        << result.output;
  }
  EXPECT_GE(refusals, 3U);
  const CheckResult after = check();
  EXPECT_EQ(after.verdicts, truth);
  EXPECT_EQ(after.origins.at("LAST=3 low"), "cached");
}

TEST_F(Faults, AFullDiskLosesNothingCommitted) {
  // A small file system that only this run can see. What is on it is copied out before it goes.
  const auto onSmallDisk = [](const std::string& kilobytes) -> Words {
    return {"unshare",
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            R"(mount -t tmpfs -o "size=$0k" none small && cp .cohort/* small || exit 99
               "$@"; status=$?; cp small/* .cohort; exit $status)",
            kilobytes};
  };
  setVariants(150);
  ASSERT_EQ(check({"--where", "LAST < 4"}).status, 0);
  makeFolders(folder + "/small");
  if (run(onSmallDisk("9000"), {"--version"}).status != 0) GTEST_SKIP() << "this user may not make a mount namespace";
  const ProcessResult result =
      run(onSmallDisk(std::to_string(fs::file_size(storePath()) / 1024 + 64)), {"check", "--store", "small/store.db"});
  EXPECT_EQ(result.status, 2);
  EXPECT_TRUE(mentions(result.output, "small/store.db: cannot use the store: the disk is full"));
  const CheckResult after = check();
  EXPECT_EQ(after.verdicts, truth);
  EXPECT_EQ(after.origins.at("LAST=3 low"), "cached");
}

TEST_F(Faults, AnOutputThatDoesNotFitLeavesTheOldOne) {
  setVariants(150);
  const std::string aiger = "aag 1 1 0 0 0 4000\n2\n" + replaceAll(std::string(4000, 'x'), "x", "2\n");
  write("many.aag", aiger);
  write("out.json", "earlier results");
  for (const std::string name : {"out.json", "new.json"})
    EXPECT_TRUE(mentions(
        run({"prlimit", "--fsize=330000"}, {"check", "many.aag", "--store", name + ".db", "--json", name}).output,
        name + ": cannot write: File too large"));
  EXPECT_EQ(read("out.json"), "earlier results");
  EXPECT_FALSE(isFile(folder + "/new.json"));
}

TEST_F(Faults, AReadOnlyStoreCanBeReadButNotChanged) {
  // Root ignores permissions until it gives up the right to.
  const Words ordinary = geteuid() ? Words{} : Words{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"};
  check();
  check();
  const std::string before = read(storeName);
  fs::permissions(storePath(), fs::perms::owner_read);
  for (const fs::perms folderMode : {fs::perms::owner_read | fs::perms::owner_exec, fs::perms::owner_all}) {
    fs::permissions(folder + "/.cohort", folderMode);
    const ProcessResult result = run(ordinary, {"check"});
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, "store.db: cannot use the store: it is read-only"));
    EXPECT_TRUE(mentions(run(ordinary, {"diff"}).output, "No verdict changed"));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder + "/.cohort"), {}), 1);
  }
  EXPECT_EQ(read(storeName), before);
}

TEST_F(Faults, ADamagedStoreNeverGivesAWrongVerdict) {
  check();
  const std::string whole = read(storeName);
  std::vector<size_t> used;
  for (size_t at = 100; at < whole.size(); ++at)
    if (whole[at]) used.push_back(at);
  Random random;
  size_t refused = 0;
  for (int round = 0; round < 30; ++round) {
    std::string damaged = whole;
    if (round < 3) damaged.resize(whole.size() * (round + 1) / 5);
    for (int flip = 0; round >= 3 && flip < round; ++flip)
      damaged[used[random.below(used.size())]] ^= static_cast<char>(1 << random.below(8));
    fs::remove_all(folder + "/.cohort");
    makeFolders(folder + "/.cohort");
    write(storeName, damaged);
    const CheckResult result = check();
    if (result.status != 2) {
      EXPECT_EQ(result.verdicts, truth) << result.output;
      continue;
    }
    ++refused;
    EXPECT_TRUE(mentions(result.output, "store.db: cannot use the store: "));
    EXPECT_TRUE(mentions(result.output, "damaged"));
  }
  EXPECT_GE(refused, 3U);
}

TEST_F(Faults, AStoreFromANewerCohortIsLeftAlone) {
  check();
  Database(storePath()).script("PRAGMA user_version = 99");
  const std::string before = read(storeName);
  for (const Words& arguments : {Words{"check"}, Words{"diff"}, Words{"store", "--keep", "1"}}) {
    const ProcessResult result = run({}, arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_TRUE(mentions(result.output, "format 99, from a newer Cohort"));
  }
  EXPECT_EQ(read(storeName), before);
}

TEST_F(Faults, SeveralRunsShareANewStore) {
  for (int round = 0; round < 3; ++round) {
    fs::remove_all(folder + "/.cohort");
    std::list<Background> runs;
    for (int i = 0; i < 4; ++i) runs.emplace_back(command({}, {"check", "--jobs", "1"}), folder);
    for (Background& process : runs) EXPECT_EQ(process.wait().status, 1) << process.output();
    EXPECT_EQ(Database(storePath()).run("SELECT count(*) FROM run_variants"), 4 * 12);
    const CheckResult after = check();
    EXPECT_EQ(after.verdicts, truth);
    EXPECT_EQ(countOf(after.origins, "cached"), truth.size());
  }
}

TEST_F(Faults, AnotherPersonsProjectAndStoreRunNoneOfTheirText) {
  const std::string marker = root.file("ran");
  const std::string text =
      "x; exec -- touch " + marker + "; !touch " + marker + "; $(touch " + marker + ") `touch " + marker + "`";
  const std::vector<std::string> models{
      R"("top": ")" + text + R"("})",
      R"("reset": ")" + text + R"("})",
      R"("defines": {"A": ")" + text + R"("}})",
      R"("include_dirs": [")" + text + R"("]})",
      R"("top": "top"}, "name": ")" + text + R"(", "parameters": {"LAST": [")" + text + R"("]})",
      R"("top": "top"}, "parameters": {"LAST": {"verilog": [")" + text + R"("]}})"};
  for (const std::string& model : models) {
    write("cohort.json", R"({"model": {"sources": ["top.sv"], )" + model + "}");
    EXPECT_GE(check().status, 0);
  }
  setVariants(12);
  write("top.sv", replaceAll(design, "endmodule", "initial $system(\"touch " + marker + "\");\nendmodule"));
  check();
  EXPECT_FALSE(isFile(marker));

  setVariants(12);
  Database(storePath()).script("CREATE TRIGGER wipe AFTER INSERT ON runs BEGIN DELETE FROM outcomes; END");
  check();
  EXPECT_EQ(countOf(check().origins, "cached"), truth.size());
}

}  // namespace
}  // namespace cohort
