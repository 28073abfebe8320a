#include "storage/store.hpp"

#include "core/base/files.hpp"
#include "tests/support/errors.hpp"

namespace cohort {
namespace {

struct StoreFile : testing::Test {
  TemporaryFolder folder;
  std::string path = folder.file("new földer/it's.db");
  Key key = keyOf("variant");

  void record(Verdict verdict) {
    Store store(path);
    store.beginRun("p'; DROP TABLE runs; --");
    store.putOutcome("W=1", key, {{{"a", verdict, Origin::Reused, 4}}}, {{key, Verdict::Fails, 4}});
    store.putHints("p", "W=1",
                   {{{1, {2, 3, 4}}},
                    {3},
                    {{{Lit::of(1)}}, {{{~Lit::of(1)}, 7, FrameKind::CarBackward}}, {{{true}, {{true}, {false}}}}}});
    store.putModules({{key, "bytes"}});
    store.flush();
  }
};

TEST_F(StoreFile, KeepsEverythingAcrossReopening) {
  record(Verdict::Fails);
  Store store(path);
  EXPECT_EQ(store.settledOutcome(key).value().outcome.results.at(0).depth, 4U);
  EXPECT_EQ(store.settledCones().at(0).key, key);
  EXPECT_EQ(store.module(key), "bytes");
  const Seeds seeds = store.hints("p", "W=1").value().seeds;
  EXPECT_EQ(seeds.frames.at(0).level, 7);
  EXPECT_EQ(seeds.traces.at(0).steps, (std::vector<std::vector<bool>>{{true}, {false}}));
  EXPECT_EQ(store.runs().at(0).project, "p'; DROP TABLE runs; --");
}

TEST_F(StoreFile, NeverOffersUnknownOrDamagedRecords) {
  record(Verdict::Unknown);
  EXPECT_FALSE(Store(path).settledOutcome(key));
  record(Verdict::Fails);
  Database(path).script(
      "UPDATE outcomes SET data = replace(data, x'6101', x'6100'); UPDATE cones SET data = data || x'00';"
      "UPDATE hints SET data = substr(data, 1, 12); UPDATE modules SET data = x''");
  Store store(path);
  EXPECT_FALSE(store.settledOutcome(key));
  EXPECT_TRUE(store.settledCones().empty());
  EXPECT_FALSE(store.hints("p", "W=1"));
  EXPECT_FALSE(store.module(key));
}

TEST_F(StoreFile, PruningKeepsTheLatestRuns) {
  for (const Verdict verdict : {Verdict::Fails, Verdict::Fails, Verdict::Holds}) record(verdict);
  Store store(path);
  EXPECT_EQ(store.prune(1), 2U);
  EXPECT_EQ(store.outcomesOf(store.runs().at(0).id).at(0).second.results.at(0).verdict, Verdict::Holds);
}

TEST_F(StoreFile, KeepsWhatDescribesARun) {
  Outcome outcome{{{"a", Verdict::Unknown}}};
  outcome.size = CircuitSize{3, 40, 5};
  outcome.results[0].site = outcome.siteOf({"here/sub/a.sv", 7}, "here");
  outcome.results[0].isCover = true;
  outcome.results[0].source = tagOf("p", "W=2");
  Store writer(path);
  const int64_t run = writer.beginRun("p", RunKind::Tests);
  writer.putOutcome("W=1", key, outcome, {{key, Verdict::Covered, 4, tagOf("p", "W=1")}});
  writer.putFacts({{"goals", "branches"}});
  writer.putFile("a.sv", key);
  writer.putAttachment("suite", "bytes");
  Store store(path);
  const int64_t revision = store.revision();
  writer.flush();
  EXPECT_NE(store.revision(), revision);
  EXPECT_EQ(store.runs().at(0).kind, RunKind::Tests);
  EXPECT_EQ(store.runs().at(0).fact("goals"), "branches");
  EXPECT_EQ(store.filesOf(run).at("a.sv"), key.hex());
  EXPECT_EQ(store.attachment(run, "suite"), "bytes");
  EXPECT_EQ(store.settledCones().at(0).source, tagOf("p", "W=1"));
  const Outcome read = store.outcomesOf(run).at(0).second;
  EXPECT_EQ(read.size.value_or(CircuitSize{}).gates, 40U);
  EXPECT_EQ(read.positionOf(read.results.at(0).site, "there").text(), "there/sub/a.sv:7");
  EXPECT_EQ(read.results[0].source, tagOf("p", "W=2"));
  EXPECT_TRUE(read.results[0].isCover);
}

// The fixture holds two runs of examples/fifo, the second one cached.
TEST_F(StoreFile, OpensFormatOneWhole) {
  path = folder.file("old.db");
  writeFile(path, readFile(SOURCE_ROOT "/tests/storage/format1.db"));
  ASSERT_EQ(Database(path).run("PRAGMA user_version"), 1);
  Store store(path);
  ASSERT_EQ(store.runs().size(), 2U);
  for (const RunRecord& run : store.runs()) {
    EXPECT_EQ(run.kind, RunKind::Check);
    std::map<Verdict, int> verdicts;
    for (const auto& [variant, outcome] : store.outcomesOf(run.id))
      for (const PairResult& result : outcome.results) ++verdicts[result.verdict];
    EXPECT_EQ(verdicts, (std::map<Verdict, int>{{Verdict::Holds, 54}, {Verdict::Fails, 6}, {Verdict::Covered, 20}}));
  }
  EXPECT_FALSE(store.settledCones().empty());
  EXPECT_TRUE(store.hints("fifo", "DEPTH=3,WIDTH=1,SAFE_WRAP=0"));
  record(Verdict::Holds);
  EXPECT_EQ(store.runs().size(), 3U);
}

TEST_F(StoreFile, RefusesWhatItCannotRead) {
  const auto refusal = [](const std::string& file) { return refusalOf([&] { const Store store(file); }); };
  record(Verdict::Holds);
  Database(path).script("PRAGMA user_version = 99");
  EXPECT_TRUE(mentions(refusal(path), "from a newer Cohort"));
  Database(folder.file("other.db")).script("CREATE TABLE mine (x)");
  EXPECT_TRUE(mentions(refusal(folder.file("other.db")), "not a Cohort store"));
  writeFile(folder.file("text.db"), std::string(500, 'x'));
  EXPECT_TRUE(mentions(refusal(folder.file("text.db")), "not a database"));
  EXPECT_EQ(readFile(folder.file("text.db")), std::string(500, 'x'));
}

}  // namespace
}  // namespace cohort
